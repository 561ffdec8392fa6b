"""Fits what an agent is told at its start into the client's limit, and says what was left out."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from runtime.protocol import CONTEXT_LIMIT, length
from runtime.workspace import Workspace

# The other hooks of the same event share the limit.
BUDGET = CONTEXT_LIMIT - 800

_NOTE = "[{count:,} {unit} left out here. Read {where} for them.]"


class Part(NamedTuple):
    heading: str
    text: str
    where: str  # the file that has all of it
    items: Sequence[str] = ()  # in place of `text`: the most important first, each shown whole or not at all

    @property
    def is_garbled(self) -> bool:
        return any("\ufffd" in text for text in (self.text, *self.items))


def compose(parts: Sequence[Part]) -> str:
    """A short part is shown in full, and the long ones share the rest evenly, so that none crowds one out."""
    room, shown = BUDGET, {}
    for done, number in enumerate(sorted(range(len(parts)), key=lambda at: length(_whole(parts[at])))):
        shown[number] = _fitted(parts[number], room // (len(parts) - done) - 2)
        room -= length(shown[number]) + 2
    return "\n\n".join(text for _, text in sorted(shown.items()))


def name_of(path: Path, workspace: Workspace) -> str:
    return workspace.relative(path) or str(path)


def _whole(part: Part) -> str:
    return "\n".join(filter(None, [part.heading, part.text, *part.items]))


def _fitted(part: Part, room: int) -> str:
    if length(_whole(part)) <= room:
        return _whole(part)
    room -= length(part.heading + _NOTE + part.where) + 10
    if part.items:
        kept = []
        for item in part.items:
            if length(item) < room:
                kept.append(item)
                room -= length(item) + 1
        note = _NOTE.format(count=len(part.items) - len(kept), unit="more", where=part.where)
        return "\n".join([part.heading, *kept, note])
    # The aim comes first in such a text, and the next steps and the newest decisions last.
    half = max(room // 2, 1)
    while half > 1 and length(part.text[:half] + part.text[-half:]) > room:
        half = half * 9 // 10
    head, tail = part.text[:half], part.text[-half:]
    head = head.rpartition("\n")[0] if "\n" in head[half // 2 :] else head
    tail = tail.partition("\n")[2] if "\n" in tail[: half // 2] else tail
    note = _NOTE.format(count=len(part.text) - len(head) - len(tail), unit="characters", where=part.where)
    return "\n".join([part.heading, head, note, tail])
