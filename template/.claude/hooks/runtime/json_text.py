"""Edits JSON text in place: what does not change keeps its bytes, and what is new follows its style."""

import json
import re
from typing import Any, NamedTuple

from runtime.files import newline_of
from runtime.json_members import members, pointer

_SPACE = re.compile(r"[ \t\r\n]*")
_COLON = re.compile(r"\s*:\s*")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    lead: str  # white space before it
    label: str  # `"key": `, or nothing in a list
    text: str
    trail: str  # white space before its comma
    start: int = 0


def _split(text: str) -> tuple[list[tuple[str, _Item]], str]:
    """A container's items with their keys, and the white space before its closing bracket."""
    keys, items, at = [], [], 1
    while text[(start := _skip(_SPACE, text, at))] not in "]}":
        value_start = start
        if text[0] == "{":
            key, key_end = _DECODER.raw_decode(text, start)
            keys.append(key)
            value_start = _skip(_COLON, text, key_end)
        end = _DECODER.raw_decode(text, value_start)[1]
        after = _skip(_SPACE, text, end)
        trail, following = (text[end:after], after + 1) if text[after] == "," else ("", end)
        items.append(
            _Item(text[at:start], text[start:value_start], text[value_start:end], trail, value_start)
        )
        at = following
    return list(zip(keys or members(json.loads(text)), items, strict=True)), text[at:-1]


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def line_of(text: str, place: tuple[str, ...]) -> int:
    """The line on which the value at `place` starts."""
    at = text.index("{")
    value = text[at:].rstrip()
    for key in place:
        item = dict(_split(value)[0])[key]
        at, value = at + item.start, item.text
    return text.count("\n", 0, at) + 1


def rewrite(text: str, wanted: Any, blanks: dict[str, str]) -> str:
    """`text`, a JSON object, changed to mean `wanted`.

    `blanks` keeps the white space of the empty containers that get filled, for when they are emptied again.
    """
    start, end = text.index("{"), text.rindex("}") + 1
    indented = re.search(r"\n([ \t]+)\S", text)
    editor = _Editor(newline_of(text), indented[1] if indented else "  ", blanks)
    return text[:start] + editor.value(text[start:end], wanted, (), editor.newline) + text[end:]


class _Editor(NamedTuple):
    newline: str
    step: str
    blanks: dict[str, str]

    def value(self, text: str, wanted: Any, place: tuple[str, ...], margin: str) -> str:
        """`margin` is the line break and indent of the value's line, or empty within a one-line container."""
        current = json.loads(text)
        if current == wanted:
            return text
        if not isinstance(wanted, dict | list) or type(current) is not type(wanted):
            return self._fresh(wanted, margin)
        before, closing = _split(text)
        items = self._items(before, members(wanted), place, margin, keyed=isinstance(wanted, dict))
        if not before:
            if closing:
                self.blanks[pointer(place)] = closing
            closing = margin
        if not items:
            closing = self.blanks.pop(pointer(place), "")
        else:
            items[0] = items[0]._replace(lead=before[0][1].lead if before else margin and margin + self.step)
            items[-1] = items[-1]._replace(trail="")
        body = ",".join(item.lead + item.label + item.text + item.trail for item in items)
        return text[0] + body + closing + text[-1]

    def _items(
        self,
        before: list[tuple[str, _Item]],
        wanted: dict[str, Any],
        place: tuple[str, ...],
        margin: str,
        *,
        keyed: bool,
    ) -> list[_Item]:
        # Of a key that is written twice, the last counts.
        present = dict(before)
        items = [
            item._replace(text=self.value(item.text, wanted[key], (*place, key), self._margin(item.lead)))
            if item is present[key]
            else item
            for key, item in before
            if key in wanted
        ]
        inner = self._margin(before[-1][1].lead) if before else margin and margin + self.step
        for key, value in wanted.items():
            if key not in present:
                label = f"{json.dumps(key, ensure_ascii=False)}: " if keyed else ""
                items.append(_Item(inner or " ", label, self._fresh(value, inner), ""))
        return items

    def _margin(self, lead: str) -> str:
        return self.newline + lead.rpartition("\n")[2] if "\n" in lead else ""

    def _fresh(self, value: Any, margin: str) -> str:
        text = json.dumps(value, indent=self.step if margin else None, ensure_ascii=False)
        return text.replace("\n", margin)
