"""Asks the user before an edit to the guard's own files, or one that adds an exception to a rule."""

from runtime.events import Decision, Event
from runtime.protection import approvals, edits, guard_files
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    path = event.file
    names = edits.names_of(workspace, path) if path else []
    for name in names:
        if what := guard_files.weakening(workspace, name, *edits.texts(event, workspace.root / name)):
            return approvals.ask(workspace, event, [what], names)
    return None
