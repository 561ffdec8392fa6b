"""A change to a build file that can be taken back byte for byte."""

from pathlib import Path
from typing import Any, NamedTuple

from runtime.files import read_verbatim
from scaffolder.changes import Change

KEY = "edits"  # of a build file's record in the merge state
GATE = "gate"  # true in an edit that goes when the gate goes, and in the record of a file that runs the gate


class Edit(NamedTuple):
    """Puts `added` in the place of `removed`, which starts at the offset `at`."""

    at: int
    added: str
    removed: str = ""


class Draft:
    """Build files as edited so far. Having no offsets, their records outlive the team's changes."""

    def __init__(self, root: Path, records: dict[str, dict[str, Any]]) -> None:
        self.root = root
        self.records = {name: dict(record) for name, record in records.items() if KEY in record}
        self._texts: dict[str, str] = {}

    @property
    def changes(self) -> list[Change]:
        return [Change.verbatim(name, text) for name, text in self._texts.items()]

    def text(self, name: str) -> str:
        path = self.root / name
        return self._texts.get(name) or (read_verbatim(path) if path.exists() else "")

    def record(self, name: str) -> dict[str, Any]:
        return self.records.setdefault(name, {"created": not (self.root / name).exists(), KEY: []})

    def apply(self, name: str, edits: list[Edit], for_gate: bool = False) -> None:
        """With the file's own line ends. The latest edit is recorded first, as it may lie inside another."""
        if "\0" in self.text(name):  # UTF-16, which our bytes would corrupt
            return
        for edit in sorted(edits, reverse=True):
            text, record = self.text(name), self.record(name)
            added = _with_line_ends(edit.added, text)
            self._texts[name] = text[: edit.at] + added + text[edit.at + len(edit.removed) :]
            record[KEY] = [{"added": edit.added, "removed": edit.removed, GATE: for_gate}, *record[KEY]]


def part_of(record: dict[str, Any], for_gate: bool) -> dict[str, Any]:
    """The record of the gate's edits, or of the others."""
    return {"created": record["created"], KEY: [edit for edit in record[KEY] if edit[GATE] == for_gate]}


def undo(text: str, record: dict[str, Any]) -> str:
    """The text without the edits. One that someone has changed since is theirs, and stays."""
    for edit in record[KEY]:
        before, found, after = text.rpartition(_with_line_ends(edit["added"], text))
        if found:
            text = before + edit["removed"] + after
    return text


def indented(lines: list[str], unit: str, margin: str = "") -> str:
    """Joins lines whose depth is written with tabs, in the indentation of the file."""
    return "".join(f"{margin}{line.replace(chr(9), unit)}\n" if line else "\n" for line in lines)


def _with_line_ends(added: str, text: str) -> str:
    return added.replace("\n", "\r\n") if text.count("\r\n") * 2 > text.count("\n") else added
