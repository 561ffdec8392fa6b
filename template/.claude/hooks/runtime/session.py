"""What hooks remember during one Claude Code session. It lies in the cache, so it may vanish."""

import os
import re
import time
from pathlib import Path

from runtime.events import Event
from runtime.workspace import Workspace

KEPT_DAYS = 14


def folder(event: Event, workspace: Workspace) -> Path:
    """The same for a session's subagents and in all of its worktrees. It may not exist yet."""
    name = re.sub(r"[^\w-]", "_", event.text("session_id"))[:100] or "unnamed"
    return _sessions(workspace) / name


def forget_old(workspace: Workspace) -> None:
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for path in _sessions(workspace).glob("*"):
        if os.path.getmtime(path) < oldest:
            import shutil

            shutil.rmtree(path, ignore_errors=True)


def _sessions(workspace: Workspace) -> Path:
    return workspace.shared_cache / "sessions"
