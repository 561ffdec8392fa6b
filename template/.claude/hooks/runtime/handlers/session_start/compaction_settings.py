"""Gives Claude Code the compaction percentage of the config."""

import time

from runtime.events import Event
from runtime.memory import compaction
from runtime.workspace import Workspace

# The client takes a changed settings file once it has been still for a second.
_RELOAD_SECONDS = 1.5


def handle(event: Event, workspace: Workspace) -> None:
    changed = compaction.synchronise(workspace, at_startup=event.text("source") == "startup")
    if changed and workspace.env.get("CLAUDECODE"):
        time.sleep(_RELOAD_SECONDS)
