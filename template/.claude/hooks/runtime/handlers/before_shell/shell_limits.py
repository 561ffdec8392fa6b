"""Says what the shell guard left unchecked. Hooks run in the order of their names, so the others have run."""

from runtime.events import Decision, Event
from runtime.shell import script
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    unchecked = script.of(event, workspace).budget.unchecked
    if not unchecked:
        return None
    text = f"In this command, the shell guard did not check {'; '.join(unchecked)}."
    return Decision(context=text, notice=text)
