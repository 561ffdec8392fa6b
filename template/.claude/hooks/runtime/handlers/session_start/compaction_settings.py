"""Gives Claude Code the compaction percentage of the config."""

import time

from runtime import layout
from runtime.events import Decision, Event
from runtime.files import NOT_UTF_8, text_or_nothing
from runtime.memory import compaction
from runtime.workspace import Workspace

# The client takes a changed settings file once it has been still for a second.
_RELOAD_SECONDS = 1.5


def handle(event: Event, workspace: Workspace) -> Decision | None:
    if "\0" in text_or_nothing(workspace.home / layout.LOCAL_SETTINGS):
        return Decision(notice=f"The harness cannot set when to compact: {layout.LOCAL_SETTINGS} {NOT_UTF_8}")
    changed = compaction.synchronise(workspace, at_startup=event.text("source") == "startup")
    if changed and workspace.env.get("CLAUDECODE"):
        time.sleep(_RELOAD_SECONDS)
    return None
