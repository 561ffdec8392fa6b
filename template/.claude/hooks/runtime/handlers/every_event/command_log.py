"""Logs each shell command that the agent asks for, and how it ended."""

from runtime.events import Event
from runtime.workspace import Workspace

OPT_IN = True

_STATUS = {"PreToolUse": "requested", "PostToolUse": "ok", "PostToolUseFailure": "failed"}


def handle(event: Event, workspace: Workspace) -> None:
    if event.name in _STATUS and event.tool in ("Bash", "PowerShell"):
        from runtime.extensions import command_log

        command_log.append(event, _STATUS[event.name], workspace)
