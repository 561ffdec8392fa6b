"""Checksums of today's calls and member accesses, by which the gate knows that a finding in bytecode is old.

The gate's `SourceText` and `Expressions` read a source in the same way, and have to keep doing so.
"""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from runtime import layout
from runtime.files import text_or_nothing
from runtime.scope import LARGEST_SOURCE, Scope, project_files
from scaffolder.changes import Change

_HEADER = """\
# For each source file, checksums of the calls and member accesses that it had when the baseline was made.
# DddArchitectureTest takes what only bytecode shows at one of them for old debt. Run with
# -Dharness.record=true, the test moves those findings into the baseline and deletes this file.
"""
_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?\*/|""".*?"""|"(?:[^"\\\n]++|\\.)*+"|' r"'(?:[^'\\\n]|\\.)'", re.DOTALL
)
_TEMPLATE = re.compile(r"\$\{[^{}]*}")
_IMPORT = re.compile(r"^(?:import|package) [\w .*]+", re.MULTILINE)
_TOKEN = re.compile(r"(?:(\.|::)\s*)?([^\W\d]\w*)(?=(\s*\()?)|([(\[{}\]),;=])")


def of_sources(root: Path) -> list[Change]:
    checksums: dict[str, set[str]] = defaultdict(set)
    for name in filter(Scope(root).is_production, project_files(root)):
        expressions = set(_expressions(_code(text_or_nothing(root / name, LARGEST_SOURCE))))
        # Without its folder, so that a file may move. macOS may store a name decomposed.
        checksums[unicodedata.normalize("NFC", Path(name).name)].update(map(_checksum, expressions))
    lines = [f"{name}/{''.join(sorted(checksums[name]))}\n" for name in sorted(checksums)]
    return [Change(layout.SNAPSHOT, "".join([_HEADER, *lines]).encode(errors="replace"))] if lines else []


def _code(text: str) -> str:
    def templates(found: re.Match[str]) -> str:
        return " ".join(["", *_TEMPLATE.findall(found[0]), ""]) if found[0].startswith('"') else " "

    return _IMPORT.sub("", _NOT_CODE.sub(templates, text).replace("`", ""))


def _expressions(code: str) -> Iterator[str]:
    """`orders.find(id).total` gives `orders.find` and `orders.find.total`."""
    chain = ""
    outside: list[str] = []
    for dot, name, call, mark in _TOKEN.findall(code):
        if name:
            chain = f"{chain}.{name}" if dot else name
            if dot or call:
                yield chain
        elif mark in ")]}":
            chain = outside.pop() if outside else ""
        else:
            if mark in "([{":
                outside.append(chain)
            chain = ""


def _checksum(expression: str) -> str:
    return format(zlib.crc32(expression.encode()) & 0xFFFF, "04x")
