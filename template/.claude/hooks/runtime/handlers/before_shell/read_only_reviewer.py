"""Keeps the reviewer from changing files. It has no editing tool, but it needs the shell for git."""

from runtime.events import Decision, Event
from runtime.shell import script
from runtime.workspace import Workspace

REVIEWER = "ddd-reviewer"


def handle(event: Event, workspace: Workspace) -> Decision | None:
    if event.text("agent_type") != REVIEWER:
        return None
    if any(workspace.relative(change.path) for change in script.of(event, workspace).changes):
        return Decision(block="A review changes no file. Describe the change in your findings.")
    return None
