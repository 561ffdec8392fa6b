"""What outlasts a compaction, a /clear and the day: lessons, summaries and tags, and where they are kept."""

import os
import zlib
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from runtime import layout
from runtime.locks import locked
from runtime.workspace import Workspace

LESSONS = f"{layout.MEMORY}/lessons.md"
SUMMARIES = f"{layout.MEMORY}/summaries"
LAST_SESSION = "last-session.json"  # in a checkout's cache

# These two are relative to the user's own Claude Code folder. It loads rules/ in every project.
GLOBAL_STATE = "harness/state.json"
GLOBAL_LESSONS = "rules/harness-lessons.md"


def user_folder(env: Mapping[str, str]) -> Path:
    home = env.get("USERPROFILE" if os.name == "nt" else "HOME") or Path.home()
    return Path(env.get("CLAUDE_CONFIG_DIR") or Path(home, ".claude")).absolute()


def lock_on(path: Path, workspace: Workspace) -> AbstractContextManager[None]:
    """The same lock from every project and worktree that changes the file."""
    checksum = zlib.crc32(os.fsencode(os.path.realpath(path)))
    folder = Path(workspace.env["HARNESS_CACHE_DIR"], "locks")
    # The agent's sandbox lets a command write only to the project and the temporary folder.
    if folder.parent.exists() and not os.access(folder.parent, os.W_OK):
        import tempfile

        folder = Path(tempfile.gettempdir())
    return locked(folder / f"harness-{checksum:08x}.lock")
