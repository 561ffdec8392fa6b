"""Checks all that the agent changed, however it was written, before it finishes."""

from runtime.events import Decision, Event
from runtime.turns.state import current_turn
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    with current_turn(event, workspace) as turn:
        turn.observe()
        if not any(turn.pending.values()):
            return None

        from runtime.turns import ending

        return ending.decide(turn, event, workspace)
