"""The runtime as a project gets it: with comments that keep the project's Python tools off it.

Only a comment works for all of them. Flake8, Black and Pylint read no config in a subfolder, and pre-commit
names each file, which overrides their exclusions. The template's own copy has none, so that it is checked.
"""

from collections.abc import Iterator
from pathlib import Path

from runtime import catalogue, layout
from scaffolder import changes, ownership
from scaffolder.changes import Change

RUNTIME = f"{layout.HOOKS}/runtime"

# The notice is what the licence asks of a copy, and what addlicense looks for.
# Ruff obeys Flake8's comment, but its rule PGH004 objects to it. Pyright obeys the last line.
_OPT_OUTS = b"""\
# Copyright (c) The harness-scaffolder contributors. MIT License.
# flake8: noqa
# ruff: noqa: PGH004
# fmt: off
# isort: skip_file
# pylint: skip-file
# mypy: ignore-errors
# type: ignore
"""


def sources() -> dict[str, Path]:
    """The template's own copy of each file, by its name within the runtime."""
    paths = filter(Path.is_file, map(Path, catalogue.code_paths()))
    return {path.relative_to(catalogue.RUNTIME).as_posix(): path for path in paths}


def files() -> Iterator[Change]:
    for inner, path in sources().items():
        name = f"{RUNTIME}/{inner}"
        yield Change(name, marked(name, path.read_bytes()))


def write(root: Path, kept_paths: list[str]) -> int:
    """Completes each of the three renderings of an update, so Copier merges these files like its own."""
    changes.apply(root, (file for file in files() if not ownership.is_within(file.path, kept_paths)))
    return 0


def marked(name: str, content: bytes) -> bytes:
    return _OPT_OUTS + content if name.startswith(f"{RUNTIME}/") and name.endswith(".py") else content
