"""The files that a command would change: by redirection, by writing or removing them, or through git."""

import os
import re
from collections.abc import Iterator

from runtime import git
from runtime.shell import editors, find, searches
from runtime.shell.budget import Budget
from runtime.shell.changes import Change, Changer, Kind, each
from runtime.shell.command import UNKNOWN, Command, git_call, options
from runtime.shell.printed import input_of, output_of


def changes_of(command: Command, budget: Budget) -> Iterator[Change]:
    if command.remote:
        return
    for output in command.outputs:
        if not output.word.startswith("/dev/") and not _shows_committed(command, output.word):
            is_content = output.descriptor == "1" and command.program in ("echo", "printf", "cat")
            text = output_of(command, budget) if is_content else UNKNOWN
            yield from each("append" if output.appends else "write", command, [output.word], text=text)
    if changer := _CHANGERS.get(command.program):
        yield from changer(command, budget)


def can_change(program: str) -> bool:
    return program in _CHANGERS and program not in ("find", "node", "python", "python3")


def _shows_committed(command: Command, word: str) -> bool:
    return command.program == "git" and command.arguments in (
        ("show", f"HEAD:{word}"),
        ("show", f"HEAD:./{word}"),
    )


def _remove(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments, "-n -s" if command.program == "shred" else "")
    recursive = found.has("-r", "-R", "--recursive") or command.program in ("rimraf", "trash")
    return each("remove", command, found.operands, recursive=recursive)


def _find(command: Command, budget: Budget) -> Iterator[Change]:
    return each("remove", command, find.reached(command, ("-delete",), budget))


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
        yield from each("move", command, sources, recursive=True)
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
            if program == "rsync" and any(name.startswith("--del") for name, _ in found.given):
                extra = (name for name, _ in budget.below(place) if not os.path.lexists(source / name))
                yield from (Change(command, "remove", place / name, last) for name in extra)
        elif UNKNOWN not in place.name:
            yield Change(command, "write", place, last, copy_of=source)


def _tee(command: Command, budget: Budget) -> Iterator[Change]:
    found = options(command.arguments)
    kind: Kind = "append" if found.has("-a", "--append") else "write"
    return each(kind, command, found.operands, text=input_of(command, budget))


def _overwrite(command: Command, budget: Budget) -> Iterator[Change]:
    """Programs that write the files named by their operands, or by one option."""
    valued, naming = _OVERWRITERS[command.program]
    found = options(command.arguments, f"{valued} {naming}")
    return each("write", command, found.values(*naming.split()) if naming else found.operands)


def _dd(command: Command, budget: Budget) -> Iterator[Change]:
    return each("write", command, (word[3:] for word in command.arguments if word.startswith("of=")))


def _chmod(command: Command, budget: Budget) -> Iterator[Change]:
    mode, *files = [word for word in command.arguments if word not in ("-R", "-v", "-f")] or [""]
    disables = re.fullmatch(r"[ua]*-[rwx]*[rx][rwx]*|0?[0-46][0-7]{2}", mode)
    return each("disable", command, files if disables else ())


def _git(command: Command, budget: Budget) -> Iterator[Change]:
    call = git_call(command)
    found = options(call.arguments, "-s -b -B --source")
    if found.has("-n", "--dry-run", "--cached"):
        return
    if call.program == "mv":
        yield from _copy(call, budget)
    elif call.program == "apply":
        yield from editors.patch(call, budget)
    elif call.program == "rm":
        patterns = [word for word in found.operands if "*" in word]
        matched = searches.tracked(call, patterns) if patterns else []
        yield from each("move", call, [*found.operands, *matched], recursive=found.has("-r"))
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
    yield from each("restore", call, git.paths(call.cwd, *diff, "--", *words) or ())


# Each program's other options that take a value, and those that name its output.
_OVERWRITERS = {
    "truncate": ("-s -r --size --reference", ""),
    "sponge": ("", ""),
    "curl": ("-H -d -X -u -A -w", "-o --output"),
    "wget": ("", "-O --output-document"),
    "sort": ("-k -t", "-o --output"),
}
_CHANGERS: dict[str, Changer] = {
    **editors.EDITORS,
    **dict.fromkeys(("rm", "unlink", "shred", "rimraf", "trash"), _remove),
    **dict.fromkeys(("cp", "mv", "ln", "install", "rsync"), _copy),
    **dict.fromkeys(_OVERWRITERS, _overwrite),
    "chmod": _chmod,
    "dd": _dd,
    "find": _find,
    "git": _git,
    "tee": _tee,
}
