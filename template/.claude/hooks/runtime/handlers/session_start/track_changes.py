"""Notes how the checkout looked before the agent's first change."""

from runtime import session
from runtime.events import Event
from runtime.turns.state import current_turn
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> None:
    # A compaction comes in the middle of a turn.
    if event.text("source") != "compact":
        with current_turn(event, workspace) as turn:
            turn.begin()
        session.forget_old(workspace)
