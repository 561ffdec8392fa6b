"""Gives a subagent its own slot of the memo, and the team's status."""

from runtime import memo
from runtime.events import Decision, Event
from runtime.memo import identity
from runtime.memory import briefing
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    if not memo.is_on(workspace):
        return None
    return Decision(context=briefing.compose(memo.for_subagent(identity.join(event, workspace), workspace)))
