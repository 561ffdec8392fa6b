"""The files that a command would change."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from runtime import git
from runtime.shell import find, searches
from runtime.shell.budget import Budget
from runtime.shell.command import UNKNOWN, Command, git_call, options
from runtime.shell.printed import file_text, input_of, output_of

Kind = Literal["write", "append", "edit", "remove", "move", "restore", "disable"]

_SUBSTITUTION = re.compile(
    rf"""
    s (?P<mark> [/|\#@,:] ) (?P<sought> {searches.PLAIN_PATTERN}? )
    (?P=mark) (?: (?!(?P=mark))[^\\\n] | \\. )*    # the replacement
    (?P=mark) g? ;?
    """,
    re.VERBOSE,
)
_WRITTEN_BY_NODE = r"""\b(?:writeFile|appendFile|unlink|rm)(?:Sync)?\(\s*["'`]([^"'`$\n]+)["'`]\s*[,)]"""


class Change(NamedTuple):
    """`edit` is in place, `restore` is from a commit other than HEAD, `disable` takes permissions away."""

    by: Command
    kind: Kind
    path: Path
    word: str  # the path as it was given
    recursive: bool = False
    text: str = UNKNOWN  # what is written, or an edit's script; parts of it may be UNKNOWN
    copy_of: Path | None = None
    sought: str = ""  # a regular expression: an edit leaves alone a file in which it finds nothing


def of(command: Command, budget: Budget) -> Iterator[Change]:
    if command.remote:
        return
    for output in command.outputs:
        if not output.word.startswith("/dev/") and not _shows_committed(command, output.word):
            is_content = output.descriptor == "1" and command.program in ("echo", "printf", "cat")
            text = output_of(command, budget) if is_content else UNKNOWN
            yield from _each("append" if output.appends else "write", command, [output.word], text=text)
    if changer := _CHANGERS.get(command.program):
        yield from changer(command, budget)


def can_change(program: str) -> bool:
    return program in _CHANGERS and program not in ("find", "node", "python", "python3")


def _each(
    kind: Kind, command: Command, words: Iterable[str], *, recursive: bool = False, text: str = UNKNOWN
) -> Iterator[Change]:
    for word in words:
        if path := command.path(word):
            yield Change(command, kind, path, word, recursive, text)


def _shows_committed(command: Command, word: str) -> bool:
    return command.program == "git" and command.arguments in (
        ("show", f"HEAD:{word}"),
        ("show", f"HEAD:./{word}"),
    )


def _remove(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-n -s" if command.program == "shred" else "")
    recursive = found.has("-r", "-R", "--recursive") or command.program in ("rimraf", "trash")
    return _each("remove", command, found.operands, recursive=recursive)


def _find(command: Command, budget: Budget) -> Iterator[Change]:
    return _each("remove", command, find.reached(command, ("-delete",), budget))


def _copy(command: Command, budget: Budget) -> Iterator[Change]:
    """cp, mv, ln, install and rsync: sources, then where they go."""
    program = command.program
    valued = {"install": "-t -m -o -g", "rsync": "-e --exclude --include"}.get(program, "-t -S")
    found = options(command.arguments, f"{valued} --target-directory")
    folder = None if program == "rsync" else found.value("-t", "--target-directory")
    *sources, last = [*found.operands, *filter(None, [folder])] or [""]
    target = command.path(last)
    if program == "rsync" and found.has("-n", "--dry-run", "--exclude", "--include"):
        return
    if program == "mv":
        yield from _each("move", command, sources, recursive=True)
    if target is None or found.has("-n", "--no-clobber", "--ignore-existing"):
        return
    into = os.path.isdir(target) and not found.has("-T")
    for word in sources:
        source = command.path(word)
        contents = word.endswith("/.") or (program == "rsync" and word.endswith("/"))
        place = target / os.path.basename(word.rstrip("/")) if into and not contents else target
        if source and os.path.isdir(source) and os.path.isdir(place) and program != "ln":
            files = (name for name, is_folder in budget.below(source) if not is_folder)
            yield from (Change(command, "write", place / name, last, copy_of=source / name) for name in files)
        elif UNKNOWN not in place.name:
            yield Change(command, "write", place, last, copy_of=source)


def _tee(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments)
    kind: Kind = "append" if found.has("-a", "--append") else "write"
    return _each(kind, command, found.operands, text=input_of(command, budget))


def _sed(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-e -f -l --expression --file", attached="-i")
    if not found.has("-i", "-I", "--in-place"):
        return
    # BSD sed takes the backup suffix as a word of its own.
    files = found.operands[found.operands[:1] in ([""], [".bak"]) :]
    scripts = found.values("-e", "--expression", "-f", "--file") or [files.pop(0) if files else ""]
    yield from _edits(command, scripts, files, idle_keeps_file=not found.has("-n"))


def _perl(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-e -E", attached="-i -M -m -I -F")
    if found.has("-i"):
        scripts = found.values("-e", "-E")
        files = found.operands[not scripts :]
        yield from _edits(command, scripts or [UNKNOWN], files, idle_keeps_file=found.has("-p"))


def _edits(
    command: Command, scripts: list[str], files: list[str], *, idle_keeps_file: bool
) -> Iterator[Change]:
    plain = [found for script in scripts if (found := _SUBSTITUTION.fullmatch(script))]
    is_plain = idle_keeps_file and len(plain) == len(scripts)
    sought = "|".join(found["sought"] for found in plain) if is_plain else ""
    return (
        change._replace(sought=sought) for change in _each("edit", command, files, text="\n".join(scripts))
    )


def _patch(command: Command, budget: Budget) -> Iterator[Change]:
    """`patch` and `git apply`."""
    found = options(command.arguments, "-p -i -d --input")
    if found.has("--dry-run", "--check", "--stat", "--numstat", "-R", "--reverse"):
        return
    source = found.value("-i", "--input") or "".join(found.operands[command.program == "patch" :][:1])
    diff = file_text(command, source) if source not in ("", "-") else input_of(command, budget)
    named = found.operands[:1] if command.program == "patch" else []
    files = named or re.findall(r"(?m)^--- (?:a/)?([^\t\n]+).*\n\+\+\+ ", diff)
    yield from _each("edit", command.moved_to(found.value("-d")), files)


def _python(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-c -m -W -X", leading=True)
    from_input = not found.has("-m") and found.operands[:1] in ([], ["-"])
    code = found.value("-c") or (command.stdin if from_input else None) or ""
    if re.search(r"open\(|write_|unlink|remove", code):
        from runtime.shell import inline_python

        yield from _each("edit", command, inline_python.written(code))


def _node(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-e -p -r --eval --print --require", leading=True)
    from_input = command.stdin if found.operands[:1] in ([], ["-"]) else None
    code = found.value("-e", "-p", "--eval", "--print") or from_input or ""
    return _each("edit", command, () if "chdir" in code else re.findall(_WRITTEN_BY_NODE, code))


def _awk(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-i -v -F -f")
    return _each(
        "edit", command, found.operands[not found.has("-f") :] if found.value("-i") == "inplace" else ()
    )


def _yq(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments)
    return _each("edit", command, found.operands[-1:] if found.has("-i", "--inplace") else ())


def _overwrite(command: Command, budget: Budget) -> Iterator[Change]:
    """Programs that write the files named by their operands, or by one option."""
    valued, naming = _OVERWRITERS[command.program]
    found = options(command.arguments, f"{valued} {naming}")
    return _each("write", command, found.values(*naming.split()) if naming else found.operands)


def _dd(command: Command, budget: Budget) -> Iterator[Change]:
    return _each("write", command, (word[3:] for word in command.arguments if word.startswith("of=")))


def _chmod(command: Command, budget: Budget) -> Iterator[Change]:
    mode, *files = [word for word in command.arguments if word not in ("-R", "-v", "-f")] or [""]
    disables = re.fullmatch(r"[ua]*-[rwx]*[rx][rwx]*|0?[0-46][0-7]{2}", mode)
    return _each("disable", command, files if disables else ())


def _git(command: Command, budget: Budget) -> Iterator[Change]:
    call = git_call(command)
    found = options(call.arguments, "-s -b -B --source")
    if found.has("-n", "--dry-run", "--cached"):
        return
    if call.program == "mv":
        yield from _copy(call, budget)
    elif call.program == "apply":
        yield from _patch(call, budget)
    elif call.program == "rm":
        patterns = [word for word in found.operands if "*" in word]
        matched = searches.tracked(call, patterns) if patterns else []
        yield from _each("move", call, [*found.operands, *matched], recursive=found.has("-r"))
    elif call.program == "restore" and (found.has("-W", "--worktree") or not found.has("-S", "--staged")):
        yield from _restored(call, found.value("-s", "--source"), found.operands)
    elif call.program == "checkout" and call.arguments[:1] != ("--",) and not found.given and found.operands:
        yield from _restored(call, found.operands[0], found.operands[1:])


def _restored(call: Command, revision: str | None, words: list[str]) -> Iterator[Change]:
    """Going back to the committed content is no change."""
    if (
        revision in (None, "HEAD", "@")
        or not words
        or not call.cwd
        or "\0" in "".join([revision or "", *words])
    ):
        return
    diff = ("diff-tree", "-r", "-z", "--name-only", "--relative", "--end-of-options", "HEAD", revision or "")
    yield from _each("restore", call, git.paths(call.cwd, *diff, "--", *words) or ())


# Each program's other options that take a value, and those that name its output.
_OVERWRITERS = {
    "truncate": ("-s -r --size --reference", ""),
    "sponge": ("", ""),
    "curl": ("-H -d -X -u -A -w", "-o --output"),
    "wget": ("", "-O --output-document"),
    "sort": ("-k -t", "-o --output"),
}
_CHANGERS: dict[str, Callable[[Command, Budget], Iterator[Change]]] = {
    **dict.fromkeys(("rm", "unlink", "shred", "rimraf", "trash"), _remove),
    **dict.fromkeys(("cp", "mv", "ln", "install", "rsync"), _copy),
    **dict.fromkeys(("sed", "gsed"), _sed),
    **dict.fromkeys(("perl", "ruby"), _perl),
    **dict.fromkeys(("python", "python3"), _python),
    **dict.fromkeys(("awk", "gawk"), _awk),
    **dict.fromkeys(_OVERWRITERS, _overwrite),
    "chmod": _chmod,
    "dd": _dd,
    "find": _find,
    "git": _git,
    "node": _node,
    "patch": _patch,
    "tee": _tee,
    "yq": _yq,
}
