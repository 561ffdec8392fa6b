"""The commands that a command line would run."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from runtime.events import Event
from runtime.shell import changers, powershell
from runtime.shell.budget import LARGEST_COMMAND, Budget
from runtime.shell.changes import Change
from runtime.shell.command import Command
from runtime.shell.statements import Reader
from runtime.shell.words import Scope
from runtime.workspace import Workspace

# The agent's shell has its own environment. These are the values that it surely shares with a hook.
_SHARED_VARIABLES = ("HOME", "TMPDIR", "TEMP", "USERPROFILE")


class Script(NamedTuple):
    commands: list[Command]  # in order; `sudo rm x` is there both as `sudo` and as `rm`
    changes: list[Change]
    budget: Budget


_latest: list[tuple[Event, Script]] = []


def of(event: Event, workspace: Workspace) -> Script:
    """The script of a Bash or PowerShell call, read once for all the hooks of that event."""
    if not _latest or _latest[0][0] is not event:
        text = event.argument("command")
        _latest[:] = [(event, read(text, event.cwd, workspace.env, is_powershell=event.tool == "PowerShell"))]
    return _latest[0][1]


def read(text: str, cwd: Path, env: Mapping[str, str], *, is_powershell: bool = False) -> Script:
    budget = Budget(text)
    if len(text) > LARGEST_COMMAND:
        budget.skip(f"anything, as it is longer than {LARGEST_COMMAND:,} characters")
        return Script([], [], budget)
    scope = Scope(cwd, {name: [env[name]] for name in _SHARED_VARIABLES if env.get(name)})
    reader = Reader(budget, powershell.as_posix_command if is_powershell else lambda command: command)
    reader.source(powershell.as_bash(text) if is_powershell else text, scope)
    changed = [change for command in reader.commands for change in changers.changes_of(command, budget)]
    return Script(reader.commands, changed, budget)
