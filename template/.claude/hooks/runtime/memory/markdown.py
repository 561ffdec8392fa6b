"""Reads the lists and sections of Markdown that people also edit by hand."""

import re
from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8, newline_of, read_text, read_verbatim

_BULLET = re.compile(r"(?:[-*+]|\d+[.)])(?:\s+|$)")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_FENCE = re.compile(r"```[^`]*$|~~~")


def to_show(path: Path) -> str:
    """Empty if there is no such file."""
    return checked(read_text(path), path) if path.exists() else ""


def to_edit(path: Path) -> str:
    """As `to_show`, with every byte."""
    return checked(read_verbatim(path), path) if path.exists() else ""


def checked(text: str, path: Path) -> str:
    if "\0" in text:
        raise HarnessError(f"{path} {NOT_UTF_8}")
    return text


def lines_of(text: str) -> list[str]:
    """With their line ends. Unlike `splitlines`, this takes no other character for one."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def appended(text: str, addition: str) -> str:
    lead = "\n" if text.lstrip("\ufeff") and not text.endswith("\n") else ""
    return text + (lead + addition).replace("\r\n", "\n").replace("\n", newline_of(text))


def section(lines: Sequence[str], title: str) -> range:
    """The lines under the first heading that has `title` in it. Empty if there is no such heading."""
    start, level, fenced = len(lines), 0, False
    for number, line in enumerate(lines):
        fenced ^= bool(_FENCE.match(line))
        heading = None if fenced else _HEADING.match(line.lstrip("\ufeff"))
        if heading and level and len(heading[1]) <= level:
            return range(start, number)
        if heading and not level and title.casefold() in heading[2].casefold():
            start, level = number + 1, len(heading[1])
    return range(start, len(lines))


def entries(lines: Sequence[str], within: range | None = None) -> list[range]:
    """Each list item, or other line of text, with the lines that are indented or fenced below it."""
    found: list[range] = []
    fenced = commented = False
    within = range(len(lines)) if within is None else within
    # A comment that is never closed would hide all that is added below it.
    last_closing = next((number for number in reversed(within) if "-->" in lines[number]), -1)
    for number in within:
        line = lines[number].lstrip("\ufeff")
        if commented or (line.startswith("<!--") and not fenced and number <= last_closing):
            commented = "-->" not in line
        elif found and line.strip() and (fenced or line[0] in " \t" or _FENCE.match(line)):
            found[-1] = range(found[-1].start, number + 1)
        elif line.strip() and not _HEADING.match(line):
            found.append(range(number, number + 1))
        fenced ^= bool(_FENCE.match(line))
    return found


def text_at(lines: Sequence[str], place: range) -> str:
    return "".join(lines[place.start : place.stop])


def without_bullet(entry: str) -> str:
    entry = entry.lstrip("\ufeff").strip()
    bullet = _BULLET.match(entry)
    return entry[bullet.end() :] if bullet else entry


def gist(text: str) -> str:
    """What two wordings share if they differ only in case, spacing and the last full stop."""
    return " ".join(normalize("NFC", text).casefold().split()).rstrip(".!")
