"""Checks a subagent's changes before it hands back its result."""

from runtime.events import Decision, Event
from runtime.handlers.stop import end_of_turn
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    # The summariser of a compaction ends as a subagent of no type.
    return None if event.payload.get("agent_type") == "" else end_of_turn.handle(event, workspace)
