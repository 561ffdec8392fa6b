"""Harness files that git ignores. Teammates do not get them, and Copier would overwrite them unseen."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from runtime import git


def ignored(root: Path, paths: Iterable[str]) -> list[str]:
    """Those of `paths` that exist, and that git neither tracks nor would offer to add."""
    names = sorted(paths)
    listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--")
    return (git.paths(root, *listing, *names) or []) if names else []


def add_command(paths: list[str]) -> str:
    runtime = ".claude/hooks/runtime"
    names = sorted({runtime if path.startswith(f"{runtime}/") else path for path in paths})
    return f"git add --force -- {shlex.join(names)}"


def advice_on_ignored(root: Path, paths: Iterable[str]) -> list[str]:
    hidden = ignored(root, paths)
    advice = "git ignores some of the harness's files. Teammates and updates need them, so run:"
    return [f"{advice}\n  {add_command(hidden)}"] if hidden else []
