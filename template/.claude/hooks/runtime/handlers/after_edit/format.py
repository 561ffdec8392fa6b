"""Formats the edited file. Hooks run in the order of their names, so the checks see the result."""

from runtime.events import Decision, Event
from runtime.workspace import Workspace

OPT_IN = True


def handle(event: Event, workspace: Workspace) -> Decision | None:
    name = event.file and workspace.relative(event.file)
    if not name or event.name != "PostToolUse":
        return None

    from runtime.extensions import formatting

    return formatting.format_file(name, workspace)
