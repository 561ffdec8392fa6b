"""Refuses a command that changes, moves or deletes a protected file."""

from runtime.events import Decision, Event
from runtime.protection import shell_changes
from runtime.shell import script
from runtime.workspace import Workspace

_VERBS = {"remove": "delete", "move": "move"}


def handle(event: Event, workspace: Workspace) -> Decision | None:
    question = None
    for change, reason in shell_changes.refusals(script.of(event, workspace), workspace):
        if change.kind != "restore":
            return Decision(
                block=f"This command would {_VERBS.get(change.kind, 'change')} a protected file. {reason}"
            )
        # This is also how a change that was committed by mistake is taken back.
        question = Decision(ask=f"This command takes a protected file from another commit. {reason}")
    return question
