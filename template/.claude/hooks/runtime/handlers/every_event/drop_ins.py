"""Runs the team's own programs in .claude/hooks/custom/<Event>/."""

import os

from runtime import layout
from runtime.events import Decision, Event
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    folder = workspace.home / layout.CUSTOM_HOOKS / event.name
    if not event.name.isalpha() or not os.path.isdir(folder):
        return None

    from runtime.extensions import drop_ins

    return drop_ins.run_all(folder, event, workspace)
