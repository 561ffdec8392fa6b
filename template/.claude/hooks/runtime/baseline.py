"""Old debt: the findings that do not block. The ArchUnit gate reads the same file."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from runtime import freshness, layout
from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8, newline_of, read_verbatim, write_verbatim
from runtime.findings import Finding
from runtime.workspace import Workspace

BYTECODE = "bytecode"

_HEADER = (
    "# Findings that were here before their rule. They do not block; any other finding does.",
    f"# One a line: rule, type, subject. `{layout.LAUNCHER} baseline` drops those that were fixed.",
)
_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


class Baseline(NamedTuple):
    entries: frozenset[str] = frozenset()
    comments: tuple[str, ...] = _HEADER


def entry(finding: Finding) -> str:
    return f"{finding.rule} {field(finding.owner)} {field(finding.subject)}"


def field(text: str) -> str:
    """`text` as one word of an entry."""
    return re.sub(r"[%\s\udc80-\udcff]", _percent_encoded, text)


def _percent_encoded(found: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in found[0].encode("utf-8", "surrogateescape"))


def new_among(findings: Iterable[Finding], workspace: Workspace) -> list[Finding]:
    """The findings that the project's baseline does not list."""
    findings = list(findings)
    if not findings or not (path := workspace.baseline):
        return findings
    lines = _lines(path, freshness.stamp(path))
    return [one for one in findings if lines.isdisjoint((entry(one), f"{entry(one)} {BYTECODE}"))]


@lru_cache(maxsize=2)
def _lines(path: Path, _stamp: freshness.Stamp | None) -> frozenset[str]:
    return frozenset(map(str.strip, _lines_in(path)))


def _lines_in(path: Path) -> list[str]:
    text = read_verbatim(path).removeprefix("\ufeff")
    if "\0" in text:
        raise HarnessError(f"{path} {NOT_UTF_8}")
    return re.split(r"\r\n?|\n", text)


def read(path: Path) -> Baseline:
    """Both sides of a merge conflict count, so that writing the file again resolves it."""
    entries, comments = set(), []
    for number, line in enumerate(_lines_in(path), 1):
        words = line.split()
        if not words or line.startswith(_CONFLICT_MARKERS):
            continue
        if words[0].startswith("#"):
            comments.append(line)
        elif len(words) >= 3 and words[3:] in ([], [BYTECODE]):
            entries.add(" ".join(words))
        else:
            raise HarnessError(
                f"{path}, line {number}: expected `<rule> <type> <subject>`.\n"
                "Nothing was changed. Correct or remove that line and run the command again."
            )
    return Baseline(frozenset(entries), tuple(comments))


def entries_in(text: str) -> set[str]:
    """As `read` finds them, but passing over a line that it would refuse."""
    lines = (line.split() for line in text.split("\n") if not line.startswith(_CONFLICT_MARKERS))
    return {" ".join(words) for words in lines if len(words) >= 3 and not words[0].startswith("#")}


def write(path: Path, baseline: Baseline) -> None:
    old = read_verbatim(path) if path.exists() else ""
    lines = [*baseline.comments, *sorted(baseline.entries), ""]
    write_verbatim(path, "\ufeff" * old.startswith("\ufeff") + newline_of(old).join(lines))
