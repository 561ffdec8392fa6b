"""Starts a turn, so that what the user changed before it is not held against the agent."""

from runtime.events import Event
from runtime.turns.state import current_turn
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> None:
    with current_turn(event, workspace) as turn:
        turn.begin()
