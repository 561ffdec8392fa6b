"""Asks the user before a command that changes the guard, grows the baseline or adds an exception."""

from runtime.events import Decision, Event
from runtime.protection import approvals, shell_changes
from runtime.shell import script
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    found = dict(shell_changes.weakenings(script.of(event, workspace), workspace))
    names = {name for names in found.values() for name in names}
    return approvals.ask(workspace, event, list(found), names) if found else None
