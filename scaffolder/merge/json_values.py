"""Three-way merge of JSON values: our last contribution, our new one, and the file as they have it."""

import json
from dataclasses import dataclass, field
from typing import Any

from runtime.json_members import ABSENT, OUR_HOOK, is_our_hook, members, pointer


class WrongKindError(Exception):
    """They have another kind of value where we need an object or a list."""

    def __init__(self, place: tuple[str, ...], needed: object) -> None:
        self.place, self.needed = place, "an object" if isinstance(needed, dict) else "a list"


@dataclass
class Merge:
    # Places that were theirs before we came to them, so that they are never taken away.
    had: set[str]
    conflicts: list[str] = field(default_factory=list)

    def value(self, current: Any, old: Any, new: Any, place: tuple[str, ...] = ()) -> Any:
        ours = old if new is ABSENT else new
        if old is ABSENT and current is not ABSENT:
            self.had.add(pointer(place))
        was_theirs = pointer(place) in self.had
        if new is ABSENT:
            self.had.discard(pointer(place))
        # Half of our server with half of theirs would be neither.
        if not isinstance(ours, dict | list) or (len(place) == 2 and place[0] == "mcpServers"):
            return current if was_theirs else self._whole(current, old, new, place)
        if place[-1:] == (OUR_HOOK,) and isinstance(ours, dict) and is_our_hook(ours):
            if current is ABSENT and old is not ABSENT:
                return ABSENT
            if new is ABSENT and not was_theirs:
                return _without_our_hook(current)
        if current is not ABSENT and type(current) is not type(ours):
            raise WrongKindError(place, ours)
        return self._container(current, old, new, place, was_theirs=was_theirs)

    def _container(
        self, current: Any, old: Any, new: Any, place: tuple[str, ...], *, was_theirs: bool
    ) -> Any:
        kind = type(old if new is ABSENT else new)
        result, before, after = members(current), members(old), members(new)
        for key in after | before:
            sides = (side.get(key, ABSENT) for side in (result, before, after))
            result[key] = self.value(next(sides), next(sides), next(sides), (*place, key))
        result = {key: value for key, value in result.items() if value is not ABSENT}
        unwanted = (new is ABSENT and not was_theirs) or (current is ABSENT and old is not ABSENT)
        if unwanted and not result:
            return ABSENT
        return result if kind is dict else list(result.values())

    def _whole(self, current: Any, old: Any, new: Any, place: tuple[str, ...]) -> Any:
        if current == old:
            return new
        if ABSENT not in (current, new) and new not in (old, current):
            self.conflicts.append(f"{pointer(place)} keeps your value; the new one is {json.dumps(new)}")
        return current


def _without_our_hook(item: dict[str, Any]) -> Any:
    """Part of a hook would make Claude Code drop every hook, and theirs need the group's matcher."""
    others = [hook for hook in item.get("hooks", []) if not is_our_hook(hook)]
    return item | {"hooks": others} if others else ABSENT


def combine(first: Any, second: Any) -> Any:
    """Two features' fragments as one."""
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: combine(first.get(key), value) for key, value in second.items()}
    if isinstance(first, list) and isinstance(second, list):
        return first + [item for item in second if item not in first]
    return second
