"""A change to a build file that can be taken back byte for byte."""

from typing import Any, NamedTuple

KEY = "edits"  # of a build file's record in the merge state


class Edit(NamedTuple):
    """Puts `added` in the place of `removed`, which starts at the offset `at`."""

    at: int
    added: str
    removed: str = ""


def apply(text: str, edits: list[Edit]) -> tuple[str, dict[str, Any]]:
    """The edited text, with the file's own line ends. Having no offsets, the record outlives changes."""
    made = []
    for edit in sorted(edits, reverse=True):
        text = text[: edit.at] + _with_line_ends(edit.added, text) + text[edit.at + len(edit.removed) :]
        made.append({"added": edit.added, "removed": edit.removed})
    return text, {KEY: made}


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
