"""Changes the variables in the text of a settings file. Every other byte stays."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

_LABEL = re.compile(r'(?:\s*,)?(?P<lead>\s*)(?P<key>"(?:[^"\\]|\\.)*")\s*:\s*')


class _Member(NamedTuple):
    key: str
    lead: str  # the white space before it
    start: int  # where the member before it ends
    value: int
    end: int


def with_variables(text: str, variables: Mapping[str, Any]) -> str:
    """`text` is a valid JSON object. Without any variable, `env` goes."""
    top = text.index("{")
    env = _named(text, top, "env")
    old = json.loads(text[env.value : env.end]) if env else {}
    if not (env and old and variables):
        return _with_member(text, top, "env", variables or None)
    for name in {**variables, **old}:
        if variables.get(name) != old.get(name):
            text = _with_member(text, env.value, name, variables.get(name))
    return text


def _with_member(text: str, opening: int, key: str, value: object) -> str:
    """Sets a member of the object that starts at `opening`. None removes it."""
    members, member = list(_members(text, opening)), _named(text, opening, key)
    if value is None:
        if not member:
            return text
        is_first_of_several = member == members[0] != members[-1]
        return (
            text[: member.start]
            + text[text.index(",", member.end) + 1 if is_first_of_several else member.end :]
        )
    lead = members[-1].lead if members else "\n  "
    written = json.dumps(value, indent=lead.rpartition("\n")[2] if "\n" in lead else None).replace("\n", lead)
    if member:
        return text[: member.value] + written + text[member.end :]
    end = members[-1].end if members else opening + 1
    return f'{text[:end]}{"," if members else ""}{lead}"{key}": {written}{text[end:]}'


def _named(text: str, opening: int, key: str) -> _Member | None:
    """Of a key that is written twice, the last counts."""
    return {member.key: member for member in _members(text, opening)}.get(key)


def _members(text: str, opening: int) -> Iterator[_Member]:
    end = opening + 1
    while label := _LABEL.match(text, end):
        end = json.JSONDecoder().raw_decode(text, label.end())[1]
        yield _Member(json.loads(label["key"]), label["lead"], label.start(), label.end(), end)
