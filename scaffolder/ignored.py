"""Harness files that git ignores. Teammates do not get them, and Copier would overwrite them unseen."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from scaffolder import checkout
from scaffolder.vendored import RUNTIME


def ignored(root: Path, paths: Iterable[str]) -> list[str]:
    """Those of `paths` that exist, and that git neither tracks nor would offer to add."""
    return checkout.listed(root, sorted(paths), "--others", "--ignored", "--exclude-standard")


def add_command(paths: list[str]) -> str:
    names = sorted({RUNTIME if path.startswith(f"{RUNTIME}/") else path for path in paths})
    return f"git add --force -- {shlex.join(names)}"


def advice_on_ignored(root: Path, paths: Iterable[str]) -> list[str]:
    hidden = ignored(root, paths)
    advice = "git ignores some of the harness's files. Teammates and updates need them, so run:"
    return [f"{advice}\n  {add_command(hidden)}"] if hidden else []
