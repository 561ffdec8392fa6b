"""Asks the user before a command whose effect cannot be undone."""

from runtime.events import Decision, Event
from runtime.shell import irreversible, script
from runtime.workspace import Workspace

_MOST_LISTED = 5


def handle(event: Event, workspace: Workspace) -> Decision | None:
    effects = list(dict.fromkeys(filter(None, irreversible.effects(script.of(event, workspace), workspace))))
    if not effects:
        return None
    listed = "; ".join(effects[:_MOST_LISTED]) + ("; and more" if len(effects) > _MOST_LISTED else "")
    return Decision(ask=f"This command {listed}. That cannot be undone, so the user decides.")
