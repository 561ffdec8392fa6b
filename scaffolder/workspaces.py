"""Opens a project the way its launcher does."""

import os
from pathlib import Path

from runtime.workspace import Workspace


def open_at(root: Path) -> Workspace:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = os.path.abspath(os.environ.get("HARNESS_CACHE_DIR") or caches / "claude-harness")
    return Workspace.open(root, {**os.environ, "HARNESS_CACHE_DIR": cache})
