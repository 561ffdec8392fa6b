"""Two ways of running git that updates need beyond `runtime.git`."""

import os
from collections.abc import Sequence
from pathlib import Path

from runtime import git


def listed(root: Path, paths: Sequence[str], *options: str) -> list[str]:
    """What `git ls-files` says of these paths. Given none, git itself would list every file."""
    return (git.paths(root, "ls-files", "-z", *options, "--", *paths) or []) if paths else []


def change(root: Path, *arguments: str) -> bool:
    """Whether it worked. The project's git hooks do not run."""
    return git.run(root, "-c", f"core.hooksPath={os.devnull}", *arguments) is not None
