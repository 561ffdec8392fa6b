"""Saves the summary of a compaction for later sessions."""

from runtime.events import Event
from runtime.memory import summaries
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> None:
    text = summaries.from_client(event.text("compact_summary"))
    # A subagent's summary is of its one task, and would hide the session's.
    if text and not event.text("agent_id"):
        summaries.save(workspace.root, text)
