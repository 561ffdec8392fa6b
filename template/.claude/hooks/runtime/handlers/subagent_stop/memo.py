"""Frees a subagent's slot of the memo for the next agent of its type."""

from runtime import memo
from runtime.events import Event
from runtime.memo import identity
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> None:
    if memo.is_on(workspace):
        identity.leave(event, workspace)
