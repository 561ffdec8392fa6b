"""Runs or opens the harness that is installed in a project."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from runtime import layout
from runtime.workspace import Workspace


class Outcome(NamedTuple):
    ok: bool
    text: str


def run(root: Path, *arguments: str) -> Outcome:
    if not (shell := shutil.which("sh")):
        return Outcome(False, "error: there is no `sh` on PATH. On Windows, use Git Bash.")
    done = subprocess.run(
        [shell, (root / layout.LAUNCHER).as_posix(), *arguments],
        cwd=root,
        # Under uvx or pipx this may be the only Python that is new enough.
        env={"HARNESS_PYTHON": sys.executable, **os.environ},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    problems = [line for line in done.stderr.splitlines() if not line.startswith("Setting up")]
    return Outcome(done.returncode == 0, "\n".join([*done.stdout.splitlines(), *problems]))


def open_workspace(root: Path) -> Workspace:
    """With the cache folder that the launcher would choose."""
    usual = f"{os.environ.get('XDG_CACHE_HOME') or '.cache'}/claude-harness"
    chosen = os.environ.get("HARNESS_CACHE_DIR") or usual
    cache = os.path.abspath(Path.home() / chosen.removeprefix("~/"))
    return Workspace.open(root, {**os.environ, "HARNESS_CACHE_DIR": cache})
