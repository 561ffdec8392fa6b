"""The files that `grep -rl`, `rg -l`, `git grep -l` and `git ls-files` list: how a rename sweeps a project.

With an option or a pattern that is not understood here, the list is unknown.
"""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from runtime import git
from runtime.files import text_or_nothing
from runtime.shell.budget import Budget
from runtime.shell.command import UNKNOWN, Command, git_call, options

# A regular expression that means the same in every dialect, and cannot be slow.
PLAIN_PATTERN = r"(?:[\w .:@-]|\\[.b])+"

_RECURSIVE = ("-r", "-R", "--recursive")
_LISTS = ("-l", "--files-with-matches")
_FILTERS = ("--include", "--exclude", "--exclude-dir")
_UNDERSTOOD = {
    *_RECURSIVE,
    *_LISTS,
    *_FILTERS,
    "-e",
    "-i",
    "-w",
    "-F",
    "-E",
    "-I",
    "-s",
    "-z",
    "-Z",
    "--null",
}


def listed(command: Command, budget: Budget) -> str:
    is_git = command.program == "git"
    call = git_call(command) if is_git else command
    found = options(call.arguments, " ".join(("-e", *_FILTERS)))
    if not call.cwd or not budget.files_matter or any(name not in _UNDERSTOOD for name, _ in found.given):
        return UNKNOWN
    if call.program == "ls-files":
        return "\n".join(tracked(call, found.operands))
    patterns = found.values("-e") or found.operands[:1]
    places = found.operands if found.has("-e") else found.operands[1:]
    is_plain = len(patterns) == 1 and re.fullmatch(PLAIN_PATTERN, patterns[0])
    if call.program not in ("grep", "rg") or not found.has(*_LISTS) or not is_plain:
        return UNKNOWN

    if is_git or call.program == "rg":
        # ripgrep leaves out what is hidden or ignored, which is nearly what git does not track.
        names = [name for name in tracked(call, places) if is_git or "/." not in f"/{name}"]
    else:
        names = list(_below(call, places or ["."], budget)) if found.has(*_RECURSIVE) else places
    included, excluded = found.values("--include") or ["*"], found.values("--exclude", "--exclude-dir")
    pattern = re.escape(patterns[0]) if found.has("-F") else patterns[0]
    sought = re.compile(rf"\b{pattern}\b" if found.has("-w") else pattern, re.I if found.has("-i") else 0)
    return "\n".join(
        name
        for name in names
        if any(fnmatchcase(os.path.basename(name), glob) for glob in included)
        and not any(fnmatchcase(part, glob) for part in name.split("/") for glob in excluded)
        and sought.search(text_or_nothing(call.cwd / name))
    )


def tracked(call: Command, pathspecs: Sequence[str]) -> list[str]:
    """A pathspec is a file, a folder, or a pattern whose `*` reaches any depth."""
    if not call.cwd or any(word.startswith(":") for word in pathspecs):
        return [UNKNOWN]
    patterns = [os.path.normpath(word).replace(os.sep, "/") for word in pathspecs] or ["."]
    return [
        name
        for name in git.paths(call.cwd, "ls-files", "-z") or ()
        if any(each == "." or name.startswith(f"{each}/") or fnmatchcase(name, each) for each in patterns)
    ]


def _below(call: Command, places: Sequence[str], budget: Budget) -> Iterator[str]:
    for place in places:
        path = call.path(place)
        if path and os.path.isdir(path):
            yield from (f"{place}/{name}" for name, is_folder in budget.below(path) if not is_folder)
        elif path:
            yield place
