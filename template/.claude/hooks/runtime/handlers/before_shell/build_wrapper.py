"""Refuses a global `mvn` or `gradle` where the build has a wrapper, and names the right command."""

from runtime.events import Decision, Event
from runtime.shell import build_wrapper, script
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    for command in script.of(event, workspace).commands:
        if reason := build_wrapper.refusal(command, workspace):
            return Decision(block=reason)
    return None
