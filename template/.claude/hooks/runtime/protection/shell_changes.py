"""Which of a script's changes fall on protected files, or on the guard."""

import os
import re
from collections.abc import Iterator

from runtime import git, layout
from runtime.files import text_or_nothing
from runtime.protection import guard_files, protected
from runtime.protection.edits import names_of
from runtime.shell.budget import Budget
from runtime.shell.changes import Change
from runtime.shell.command import UNKNOWN, Command, options
from runtime.shell.script import Script
from runtime.workspace import Workspace

_GROWS = "adds findings to the baseline, where they no longer block"
_RECORDS = "-Dharness.record"
_TAKES_AWAY = ("remove", "move")
# In a sed or perl script, the text to look for is not text to write.
_SOUGHT = r"""(?mx)
    (?: (?<![a-zA-Z]) s(?P<mark>[/|\#]) | ^\s* (?P<slash>/) )    # a substitution or an address opens
    (?: \\. | (?! (?P=mark) | (?P=slash) ) [^\\\n] ){0,999} .    # up to the same character
"""


def refusals(script: Script, workspace: Workspace) -> Iterator[tuple[Change, str]]:
    """Each change to a protected file, with the reason."""
    for change in _effective(script):
        if change.kind == "disable" or _starts_env_file(change):
            continue
        for name in _names(workspace, change):
            inner = _committed_or_no_migration(workspace, name, _inside(change, name, script.budget))
            for each in (name, *inner):
                if reason := protected.refusal(workspace, each, _text_after(change)):
                    yield change, reason
                    break


def weakenings(script: Script, workspace: Workspace) -> Iterator[tuple[str, list[str]]]:
    """Each thing that the user must approve, with the files or folders that it changes."""
    for command in script.commands:
        if what := _managing_the_harness(command):
            yield what, [layout.BASELINE] if command.program == "harness" else guard_files.places(workspace)
    for change in _effective(script):
        for name in _names(workspace, change):
            for each in (name, *_inside(change, name, script.budget)):
                if what := _weakening(workspace, each, change):
                    yield what, [each]


def _effective(script: Script) -> list[Change]:
    """A rename across the project leaves alone the files that do not hold the old name."""
    sweeps = len({change.path.parent for change in script.changes if change.sought}) > 1
    return [
        change
        for change in script.changes
        if not (sweeps and change.sought) or re.search(change.sought, text_or_nothing(change.path))
    ]


def _names(workspace: Workspace, change: Change) -> list[str]:
    return names_of(workspace, change.path, through_link=_follows_link(change))


def _follows_link(change: Change) -> bool:
    return change.kind not in _TAKES_AWAY or change.word.endswith("/")


def _weakening(workspace: Workspace, name: str, change: Change) -> str:
    is_guard = guard_files.role(workspace, name)
    # Moving a file takes its exceptions along; it adds none.
    adds_nothing = change.kind not in ("write", "append", "edit") or change.by.program == "mv"
    if not is_guard and (adds_nothing or (change.text == UNKNOWN and not change.copy_of)):
        return ""
    before, after = text_or_nothing(workspace.root / name), _text_after(change)
    if after is None and not is_guard:
        written = (
            re.sub(_SOUGHT, " ", change.text).replace("\\", "") if change.kind == "edit" else change.text
        )
        after = written if change.kind == "write" else f"{before}\n{written}"
    return guard_files.weakening(workspace, name, before, after)


def _text_after(change: Change) -> str | None:
    if change.kind in _TAKES_AWAY:
        return ""
    if change.copy_of:
        return text_or_nothing(change.copy_of) or None
    if change.kind not in ("write", "append") or UNKNOWN in change.text:
        return None
    return text_or_nothing(change.path) + change.text if change.kind == "append" else change.text


def _inside(change: Change, name: str, budget: Budget) -> list[str]:
    """The files that go with a folder. Those of a worktree or a clone inside the project are not its own."""
    if os.path.lexists(change.path / ".git"):
        return []
    if not change.recursive or (os.path.islink(change.path) and not _follows_link(change)):
        return []
    return [f"{name}/{inner}" for inner, is_folder in budget.below(change.path) if not is_folder]


def _committed_or_no_migration(workspace: Workspace, folder: str, names: list[str]) -> list[str]:
    """A folder of copied migrations, such as an IDE's output, costs one call to git and not one each."""
    migrations = {name for name in names if protected.looks_like_migration(workspace.root / name)}
    if migrations:
        committed = git.paths(workspace.root / folder, "ls-tree", "-r", "-z", "--name-only", "HEAD") or ()
        migrations -= {f"{folder}/{name}" for name in committed}
    return [name for name in names if name not in migrations]


def _starts_env_file(change: Change) -> bool:
    """`cp .env.example .env` is how a project is set up, and overwrites nothing."""
    from_template = change.copy_of is not None and "env" in change.copy_of.name
    return from_template and protected.is_env_file(change.path.name) and not os.path.lexists(change.path)


def _managing_the_harness(command: Command) -> str:
    if command.program.startswith(("gradle", "mvn")) and any(_RECORDS in word for word in command.arguments):
        return _GROWS
    if command.program not in ("harness", "scaffolder", "copier") or command.remote:
        return ""
    found = options(command.arguments, "-a -d --answers-file --data")
    action = f"{command.program} {''.join(found.operands[:1])}"
    if found.has("-h", "--help", "--dry-run", "-n", "--pretend"):
        return ""
    # Its option parser takes any unambiguous start of a flag.
    grows = any(flag.startswith(name) for name, _ in found.given for flag in ("--grow", "--adopt"))
    # `--snapshot` writes every finding to the file that it is given.
    overwrites = any(word.endswith(os.path.basename(layout.BASELINE)) for word in command.arguments)
    if action == "harness baseline" and (grows or overwrites):
        return _GROWS
    if action == "scaffolder uninstall":
        return "uninstalls the harness"
    ours = "harness" in (found.value("-a", "--answers-file") or "harness")
    if action in ("scaffolder update", "copier update", "copier recopy") and ours:
        return "replaces the hooks with another version"
    return ""
