"""Refuses to write a secret into a file that is read into later sessions."""

import os
import re
from pathlib import Path

from runtime import layout, memory
from runtime.events import Decision, Event
from runtime.memory import writes
from runtime.workspace import Workspace

_IN_ANY_PROJECT = re.compile(
    rf"/(?:CLAUDE|CLAUDE\.local|AGENTS|MEMORY)\.md$|/{re.escape(layout.MEMORY)}/.*\.md$"
    r"|/\.claude/(?:rules|agent-memory[^/]*)/"
)
_IN_USER_FOLDER = re.compile(r"(?:rules|memory|agent-memory|projects/[^/]+/memory)/")


def handle(event: Event, workspace: Workspace) -> Decision | None:
    for write in writes.of(event, workspace, lambda path: _is_memory(path, workspace)):
        from runtime import secrets

        if found := secrets.added(write.before, write.after):
            return Decision(
                block=f"This would put {found[0].kind} into {write.path.name}, a memory file that is read "
                "into later sessions. Write where the secret is kept, such as a variable's name, "
                "and leave out its value."
            )
    return None


def _is_memory(path: Path, workspace: Workspace) -> bool:
    folder = memory.user_folder(workspace.env).as_posix() + "/"
    return any(
        _IN_ANY_PROJECT.search(name) or (name.startswith(folder) and _IN_USER_FOLDER.match(name, len(folder)))
        for name in (path.as_posix(), os.path.realpath(path).replace(os.sep, "/"))
    )
