"""The runtime as a project gets it: with comments that keep the project's Python tools off it.

Only a comment works for all of them. Flake8, Black and Pylint read no config in a subfolder, and pre-commit
names each file, which overrides their exclusions. The template's own copy has none, so that it is checked.
"""

from collections.abc import Iterator
from pathlib import Path

from runtime import layout
from scaffolder import BUNDLE
from scaffolder.changes import Change

RUNTIME = f"{layout.HOOKS}/runtime"

# Ruff obeys Flake8's comment, but its rule PGH004 objects to it. Pyright obeys the last line.
_OPT_OUTS = b"""\
# flake8: noqa
# ruff: noqa: PGH004
# fmt: off
# isort: skip_file
# pylint: skip-file
# mypy: ignore-errors
# type: ignore
"""


def files() -> Iterator[Change]:
    for name, content in _originals():
        yield Change(name, marked(name, content))


def mark(root: Path) -> int:
    """After each of the three renderings of an update, so that Copier takes the comments for no edit."""
    for name, content in _originals():
        if (root / name).is_file() and (root / name).read_bytes() == content:
            (root / name).write_bytes(marked(name, content))
    return 0


def marked(name: str, content: bytes) -> bytes:
    return _OPT_OUTS + content if name.startswith(f"{RUNTIME}/") and name.endswith(".py") else content


def _originals() -> Iterator[tuple[str, bytes]]:
    template = BUNDLE / "template"
    for path in (template / RUNTIME).rglob("*"):
        if path.is_file() and path.parent.name != "__pycache__":
            yield path.relative_to(template).as_posix(), path.read_bytes()
