"""Harness files that git ignores. Teammates do not get them, and Copier would overwrite them unseen."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from runtime import layout
from scaffolder import answers, checkout, state
from scaffolder.vendored import RUNTIME


def ignored(root: Path, paths: Iterable[str]) -> list[str]:
    """Those of `paths` that exist, and that git neither tracks nor would offer to add."""
    return checkout.listed(root, sorted(paths), "--others", "--ignored", "--exclude-standard")


def withheld_from_teammates(root: Path) -> list[str]:
    """Not a file that they ignored before it held something of ours, such as an .mcp.json with tokens."""
    recorded = state.required(root)
    private = {path for path, record in recorded.shared.items() if not record["created"]} - {layout.SETTINGS}
    return ignored(root, {*recorded.paths, *filter(None, [answers.find(root)])} - private)


def add_command(root: Path, paths: list[str]) -> str:
    names = sorted({RUNTIME if path.startswith(f"{RUNTIME}/") else path for path in paths})
    command = f"git add --force -- {shlex.join(names)}"
    if layout.SETTINGS in paths and not state.required(root).shared[layout.SETTINGS]["created"]:
        return f"{command}\nFirst move anything private from {layout.SETTINGS} to {layout.LOCAL_SETTINGS}."
    return command


def advice_on_ignored(root: Path) -> list[str]:
    hidden = withheld_from_teammates(root)
    advice = "git ignores some of the harness's files. Teammates and updates need them, so run:"
    return [f"{advice}\n  {add_command(root, hidden)}"] if hidden else []
