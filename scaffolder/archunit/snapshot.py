"""Checksums of the sources as they are today, by which the gate knows that a finding in bytecode is old."""

import textwrap
import zlib
from pathlib import Path

from runtime import layout
from runtime.scope import Scope, project_files
from scaffolder.changes import Change

_HEADER = """\
# Checksums of the sources that the baseline was read from. While a file is unchanged, DddArchitectureTest
# takes what only bytecode shows in it for old debt. Run with -Dharness.record=true, the test moves those
# findings into the baseline and deletes this file.
"""


def of_sources(root: Path) -> list[Change]:
    scope = Scope(root)
    paths = (root / name for name in project_files(root) if scope.is_production(name))
    checksums = {_checksum(path) for path in paths if path.is_file()}
    text = f"{_HEADER}{textwrap.fill(' '.join(sorted(checksums)), width=110)}\n"
    return [Change(layout.SNAPSHOT, text.encode())] if checksums else []


def _checksum(path: Path) -> str:
    """The same for either kind of line end, which git may convert."""
    return format(zlib.crc32(path.read_bytes().replace(b"\r", b"")), "08x")
