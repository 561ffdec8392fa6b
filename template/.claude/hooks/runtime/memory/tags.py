"""Finds the `@harness-<kind>` comments of a project, and CodeSyncer's."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from runtime import layout, memory, scope

KINDS = ("decision", "inference", "rule", "todo", "context")

_PREFIXES = ("@harness-", "@codesyncer-")
# In backticks or quotes, a tag is only being talked about.
_TAG = re.compile(rf"""(?<![\w`"'])(?:{"|".join(_PREFIXES)})({"|".join(KINDS)})(?![\w`/-])[ \t:]*(.*)""")
_COMMENT_END = re.compile(r'(?:\*/\}?|-->|"""|#\}|#>|--%>)$')
_COMMENT_LEAD = re.compile(r"\s*(?://+|#+|\*|--|;+)\s*")
_DATE = re.compile(r"[\[(]?(\d{4}-\d\d-\d\d)[\])]?:?")
_NOT_THE_PROJECT = (f"{layout.HOOKS}/runtime/", f"{memory.SUMMARIES}/")


class Tag(NamedTuple):
    path: str
    line: int
    kind: str
    date: str
    text: str


def scan(root: Path, under: Sequence[str], unread: list[str]) -> Iterator[Tag]:
    """`unread` gets each file that could not be searched, with the cause."""
    for name in scope.project_files(root, *under):
        path = os.path.join(root, name)
        if name.startswith(_NOT_THE_PROJECT) or os.path.islink(path) or not os.path.isfile(path):
            continue
        try:
            with open(path, "rb") as file:
                start = file.read(1024)
            if b"\0" in start and not start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
                continue
            text = scope.read_source(Path(path))
        except OSError as error:
            unread.append(f"{name}: {error.strerror}")
            continue
        if any(prefix in text for prefix in _PREFIXES):
            yield from _tags(name, text.split("\n"))


def decision_log(tags: Sequence[Tag]) -> str:
    lines, heading = ["# Decision log"], None
    for tag in sorted(
        (tag for tag in tags if tag.kind == "decision"), key=lambda tag: tag.date, reverse=True
    ):
        if tag.date != heading:
            heading = tag.date
            lines += ["", f"## {heading or 'Undated'}", ""]
        lines.append(f"- {tag.text} (`{tag.path}:{tag.line}`)")
    return "\n".join(lines if heading is not None else [*lines, "", "No decision is tagged."])


def _tags(name: str, lines: list[str]) -> Iterator[Tag]:
    for number, line in enumerate(lines, 1):
        if found := _TAG.search(line):
            text = found[2].strip()
            if not _COMMENT_END.search(text):
                text = " ".join([text, *_continuation(text, lines[number : number + 5])]).strip()
            text = _COMMENT_END.sub("", text).strip()
            date = _DATE.match(text)
            yield Tag(
                name, number, found[1], date[1] if date else "", text[date.end() if date else 0 :].strip()
            )


def _continuation(text: str, following: list[str]) -> Iterator[str]:
    """The comment lines that finish a sentence."""
    for line in following:
        lead = _COMMENT_LEAD.match(line)
        if text.endswith(".") or not lead or not line[lead.end() : lead.end() + 1].islower():
            return
        text = line[lead.end() :].strip()
        yield text
