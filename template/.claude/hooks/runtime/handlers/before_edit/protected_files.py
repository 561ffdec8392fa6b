"""Refuses an edit to a committed migration, a .env file or a path that the config protects."""

from runtime.events import Decision, Event
from runtime.protection import edits, protected
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    path = event.file
    for name in edits.names_of(workspace, path) if path else ():
        _, after = edits.texts(event, workspace.root / name)
        if reason := protected.refusal(workspace, name, after):
            return Decision(block=reason)
    return None
