"""The project section of CLAUDE.md.

It is the only store of finished answers: the next interview reads them back from it, hand edits included,
and rewrites only those that change.
"""

import re
from pathlib import Path
from typing import NamedTuple

from runtime.errors import HarnessError
from scaffolder import claude_md
from scaffolder.claude_md.text import (
    CODE_SPAN,
    clean,
    escaped,
    hanging,
    imports_from_code,
    inline_code,
    unescaped,
)
from scaffolder.interview.topics import TOPICS
from scaffolder.interview.transcript import Question, Transcript
from scaffolder.merge.block import Block
from scaffolder.merge.shared import claude_md_preface

_BLOCK = Block("<!-- %s -->", "\n", name="interview")
_HEADING = "## About this project"
_INDENTED = r"\n(?:[ \t]*\n)*+[ \t]+"
_BULLET = r"(?:[-*+]|\d+[.)])[ \t]"


class Entry(NamedTuple):
    """One topic's list item."""

    answer: str = ""
    notes: str = ""  # the items nested in it, as Markdown


def entries(document: str) -> dict[str, Entry]:
    body = _body(document) or ""
    found = {key: _item(key, body) for key in TOPICS}
    return {key: _entry(key, item) for key, item in found.items() if item}


def updated(root: Path, document: str, transcript: Transcript) -> str:
    old = _body(document)
    body = (old or "").strip("\n") or _HEADING
    for key in TOPICS:
        body = _with_topic(body, key, transcript)
    if body == (_HEADING if old is None else old.strip("\n")):
        return document
    block = _BLOCK._replace(preface=claude_md_preface(root))
    return block.merge(document, None if old is None else {"body": old, "lead": ""}, [body]).text


def replaced(old: str, new: str) -> dict[str, str]:
    """The answers of one document that the other no longer has."""
    now = entries(new)
    return {
        key: entry.answer
        for key, entry in entries(old).items()
        if entry.answer != now.get(key, Entry()).answer
    }


def markdown(key: str, answer: str) -> str:
    if key != "test":
        return escaped(answer)
    if imports_from_code(answer) and re.fullmatch(r"[A-Za-z(./].*", answer):
        # As in `pnpm --filter @shop/web test`, which backslashes would spoil.
        return f"\n```sh\n{answer}\n```"
    return "\n".join(escaped(inline_code(line)) for line in answer.split("\n") if line)


def labelled(label: str, key: str, answer: str) -> str:
    return f"{label} {markdown(key, answer)}".replace(" \n", "\n").rstrip()


def list_item(question: Question) -> str:
    return "- " + hanging(escaped(f"{question.text} → {question.answer}"), "  ")


def _body(document: str) -> str | None:
    try:
        parts = _BLOCK.split(document)
    except HarnessError as error:
        raise HarnessError(f"cannot find the project section of {claude_md.NAME}: {error}") from None
    return parts.body.replace("\r\n", "\n") if parts else None


def _item(key: str, body: str) -> re.Match[str] | None:
    label = rf"^[-*+][ \t]+(?:\*\*|__)?{TOPICS[key].label}(?::(?:\*\*|__)?|(?:\*\*|__):)"
    answer = rf"(?P<answer>.*(?:{_INDENTED}(?!{_BULLET})\S.*)*)"
    return re.search(rf"{label}{answer}(?P<notes>(?:{_INDENTED}\S.*)*)", body, re.MULTILINE)


def _entry(key: str, item: re.Match[str]) -> Entry:
    text = item["answer"].strip().replace("\n  ", "\n")
    return Entry(clean(_command(text) if key == "test" else unescaped(text)), item["notes"])


def _command(text: str) -> str:
    if fenced := re.fullmatch(r"```\w*\n(.*)\n```", text, re.DOTALL):
        return fenced[1]
    return re.sub(rf"(?m)^{CODE_SPAN}$", lambda span: span["code"].strip(), unescaped(text))


def _with_topic(body: str, key: str, transcript: Transcript) -> str:
    item, answer = _item(key, body), transcript.answers[key]
    if item and answer in (transcript.earlier[key], _entry(key, item).answer):
        head = body[item.start() : item.start("notes")]
    else:
        head = hanging(labelled(f"- **{TOPICS[key].label}:**", key, answer), "  ")
    notes = item["notes"] if item and item["notes"] != transcript.dropped.get(key) else ""
    added = dict.fromkeys(_note(question) for question in transcript.answered if question.topic == key)
    notes += "".join(note for note in added if f"{note}\n" not in f"{notes}\n")
    is_cleared = not (answer or notes) and (not item or transcript.earlier[key])
    if item and is_cleared:
        return (body[: item.start()] + body[item.end() + 1 :]).strip("\n")
    if item:
        return body[: item.start()] + head + notes + body[item.end() :]
    return body if is_cleared else _inserted(body, key, head + notes)


def _note(question: Question) -> str:
    return hanging(f"\n{list_item(question)}", "  ")


def _inserted(body: str, key: str, text: str) -> str:
    """In the order of the questions."""
    keys = list(TOPICS)
    items = {other: item for other in keys if (item := _item(other, body))}
    if before := [item.end() for other, item in items.items() if keys.index(other) < keys.index(key)]:
        return f"{body[: before[-1]]}\n{text}{body[before[-1] :]}"
    if items:
        start = min(item.start() for item in items.values())
        return f"{body[:start]}{text}\n{body[start:]}"
    return f"{body}\n\n{text}"
