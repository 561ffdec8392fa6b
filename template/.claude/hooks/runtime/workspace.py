"""The checkout that a hook or a command works in."""

import os
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from runtime import config, layout
from runtime.config import Config

# A variable that is set for everything that the harness's own model calls start, hooks included.
MODEL_CALL = "HARNESS_MODEL_CALL"


class Workspace(NamedTuple):
    root: Path  # holds .claude/; in a git worktree, that worktree's copy of the project
    home: Path  # the project whose launcher ran: `root`, unless the agent moved into a worktree
    config: Config
    config_problems: tuple[str, ...]
    env: Mapping[str, str]

    @classmethod
    def open(cls, root: Path, env: Mapping[str, str], home: Path | None = None) -> "Workspace":
        root = Path(os.path.realpath(root))
        return cls(root, home or root, *config.load(root, home if home != root else None), env)

    def relative(self, path: Path) -> str | None:
        """Where an absolute path leads, as a project-relative name; None outside the project."""
        try:
            return Path(os.path.realpath(path)).relative_to(self.root).as_posix()
        except ValueError:
            return None

    @property
    def baseline(self) -> Path | None:
        """The one in force. A new worktree has none of its own while .claude/ is ignored or not committed."""
        return next(filter(Path.exists, (root / layout.BASELINE for root in (self.root, self.home))), None)

    @property
    def is_unattended(self) -> bool:
        return bool(self.env.get(MODEL_CALL))

    @property
    def cache(self) -> Path:
        """This checkout's folder in the user's cache. It may not exist yet, and may vanish at any time."""
        return _cache_of(self.root, self.env["HARNESS_CACHE_DIR"])

    @property
    def shared_cache(self) -> Path:
        """As `cache`, for what holds in every worktree."""
        return _cache_of(self.home, self.env["HARNESS_CACHE_DIR"])


@lru_cache(maxsize=8)
def _cache_of(root: Path, caches: str) -> Path:
    return Path(caches, "projects", f"{root.name}-{zlib.crc32(os.fsencode(root)):08x}")
