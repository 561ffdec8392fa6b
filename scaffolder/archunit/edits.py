"""A change to a build file that can be taken back byte for byte."""

from typing import NamedTuple


class Edit(NamedTuple):
    """Puts `added` in the place of `removed`, which starts at the offset `at`."""

    at: int
    added: str
    removed: str = ""


class Record(NamedTuple):
    """What is kept of an edit. It has no offset, so it outlives changes to the rest of the file."""

    added: str
    removed: str = ""


def apply(text: str, edits: list[Edit]) -> tuple[str, list[Record]]:
    """The edited text. What is added takes the file's own line ends."""
    records = []
    for edit in sorted(edits, reverse=True):
        text = text[: edit.at] + _with_line_ends(edit.added, text) + text[edit.at + len(edit.removed) :]
        records.append(Record(edit.added, edit.removed))
    return text, records


def undo(text: str, records: list[Record]) -> str | None:
    """The text without the edits, or None if someone has changed what was added."""
    for record in records:
        before, found, after = text.rpartition(_with_line_ends(record.added, text))
        if not found:
            return None
        text = before + record.removed + after
    return text


def indented(lines: list[str], unit: str, margin: str = "") -> str:
    """Joins lines whose depth is written with tabs, in the indentation of the file."""
    return "".join(f"{margin}{line.replace(chr(9), unit)}\n" if line else "\n" for line in lines)


def _with_line_ends(added: str, text: str) -> str:
    return added.replace("\n", "\r\n") if text.count("\r\n") * 2 > text.count("\n") else added
