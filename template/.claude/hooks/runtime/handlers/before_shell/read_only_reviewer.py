"""Keeps the reviewer from changing files. It has no editing tool, but it needs the shell for git."""

import re

from runtime.events import Decision, Event
from runtime.shell import script
from runtime.shell.command import git_call
from runtime.workspace import Workspace

_REVIEWER = "ddd-reviewer"
_GIT_READS = r"diff|log|show|status|blame|grep|merge-base|rev-parse|rev-list|ls-files|ls-tree|cat-file"


def handle(event: Event, workspace: Workspace) -> Decision | None:
    if event.text("agent_type") != _REVIEWER:
        return None
    commands, changes, _ = script.of(event, workspace)
    actions = (git_call(command).program for command in commands if command.program == "git")
    writes = any(workspace.relative(change.path) for change in changes)
    if writes or not all(re.fullmatch(_GIT_READS, action) for action in actions):
        return Decision(
            block="A review changes no file. Read with git diff, log, show or status, and report."
        )
    return None
