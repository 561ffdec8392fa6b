"""Refuses, or asks about, the commands that the team lists in its config."""

from runtime.events import Decision, Event, combine
from runtime.shell import forbidden, script
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision:
    return combine(
        Decision(ask=f"This project asks before `{entry.command}`: {entry.message}")
        if entry.decision == "ask"
        else Decision(block=f"This project forbids `{entry.command}`: {entry.message}")
        for entry in workspace.config.forbidden_commands
        if any(forbidden.matches(entry.command, command) for command in script.of(event, workspace).commands)
    )
