"""What a command would print, for the few where that is plain: it becomes the input or a word of another."""

import os
import re

from runtime import git
from runtime.files import LARGEST_TEXT, text_or_nothing
from runtime.shell import find, searches
from runtime.shell.budget import DEEPEST, Budget
from runtime.shell.command import UNKNOWN, Command, options

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "\n", "\\": "\\", "'": "'", '"': '"'}
_PLACEHOLDER = re.compile(r"%[-\d.]*[sdbq]")


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), text)


def input_of(command: Command, budget: Budget, depth: int = 0) -> str:
    """What the command reads on standard input."""
    if command.stdin is not None:
        return command.stdin
    if command.stdin_file:
        return file_text(command, command.stdin_file)
    if command.piped_from and depth < DEEPEST:
        return output_of(command.piped_from, budget, depth + 1)
    return UNKNOWN


def file_text(command: Command, word: str) -> str:
    path = command.path(word)
    return (path and text_or_nothing(path)) or UNKNOWN


def output_of(command: Command, budget: Budget, depth: int = 0) -> str:
    program, arguments = command.program, command.arguments
    if program == "echo":
        flags = arguments[0] if arguments and re.fullmatch("-[neE]+", arguments[0]) else ""
        text = " ".join(arguments[bool(flags) :])
        return (unescaped(text) if "e" in flags else text) + ("" if "n" in flags else "\n")
    if program == "printf" and arguments:
        return _printf(unescaped(arguments[0]), arguments[1:])
    if program == "tee" or (program in ("cat", "sort", "uniq") and arguments in ((), ("-",))):
        return input_of(command, budget, depth)
    if program == "cat" and budget.step(10 * len(arguments)):
        return "".join(file_text(command, word) for word in arguments[:20])
    if program == "find":
        return find.printed(command, budget) if budget.files_matter else UNKNOWN
    if program in ("grep", "rg") or (program == "git" and {"grep", "ls-files"} & set(arguments)):
        return searches.listed(command, budget)
    if program == "ls":
        return _listing(command, budget)
    return _path_printed(command) or UNKNOWN


def _printf(template: str, values: tuple[str, ...]) -> str:
    literals = _PLACEHOLDER.split(template)
    each = len(literals) - 1
    if not each or len(template) * len(values) > LARGEST_TEXT:
        return UNKNOWN if each else template
    rounds = (values[start : start + each] for start in range(0, len(values) or 1, each))
    padded = ((*taken, *[""] * len(literals)) for taken in rounds)
    return "".join(
        literal + value for taken in padded for literal, value in zip(literals, taken, strict=False)
    )


def _listing(command: Command, budget: Budget) -> str:
    found = options(command.arguments)
    if any(name not in ("-1", "-d") for name, _ in found.given):
        return UNKNOWN
    names = []
    for word in found.operands or ["."]:
        path = command.path(word)
        if path and os.path.isdir(path) and not found.has("-d"):
            names += [entry.name for entry in budget.entries(path) if not entry.name.startswith(".")]
        else:
            names.append(word)
    return "\n".join(names)


def _path_printed(command: Command) -> str | None:
    program, arguments = command.program, command.arguments
    if program == "pwd" and command.cwd:
        return command.cwd.as_posix()
    if program == "git" and arguments == ("rev-parse", "--show-toplevel") and command.cwd:
        top = git.top_level(command.cwd)
        return top.as_posix() if top else None
    if program == "mktemp" and arguments in ((), ("-d",)):
        return "/tmp/tmp.XXXXXXXXXX"
    if len(arguments) != 1 or UNKNOWN in arguments[0]:
        return None
    if program == "realpath" and (path := command.path(arguments[0])):
        return path.as_posix()
    if program == "dirname":
        return os.path.dirname(arguments[0].rstrip("/")) or "."
    return os.path.basename(arguments[0].rstrip("/")) if program == "basename" else None
