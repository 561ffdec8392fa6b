"""Decides which of the template's paths a project already uses for something of its own."""

import re
from collections.abc import Callable, Collection, Iterable

from runtime import layout
from runtime.errors import HarnessError

_SKILL = re.compile(r"\.claude/skills/([^/]+)(?=/)")
_JVM_SOURCE = re.compile(r"(.*?)/(?:java|kotlin)/(.*)\.(?:java|kt)")


def theirs(new_paths: Iterable[str], ours: Collection[str], exists: Callable[[str], bool]) -> list[str]:
    """The files and skill folders, among `new_paths`, that would replace or shadow something that exists."""
    taken = {*ours, *map(_unit, ours)}
    # In a skill that is ours already, a file of theirs stands alone.
    units = {path if _unit(path) in taken else _unit(path) for path in new_paths} - taken
    return sorted(unit for unit in units if any(exists(name) and name not in taken for name in _rivals(unit)))


def refuse_among_the_hooks(kept: Iterable[str]) -> None:
    for path in kept:
        if is_within(path, [layout.HOOKS]):
            raise HarnessError(f"{path} is in the way: the hooks cannot run without their own. Move it.")


def is_within(path: str, kept: Iterable[str]) -> bool:
    return any(path == name or path.startswith(f"{name.rstrip('/')}/") for name in kept)


def _unit(path: str) -> str:
    """A skill is one thing: our files never go into their folder."""
    return skill[0] if (skill := _SKILL.match(path)) else path


def _rivals(unit: str) -> list[str]:
    if (skill := _SKILL.match(f"{unit}/")) and skill[0] == unit:
        # Claude Code prefers a skill to a command of the same name.
        return [unit, f".claude/commands/{skill[1]}.md"]
    if source := _JVM_SOURCE.fullmatch(unit):
        # The same class may be declared in either language, under either source folder.
        places = (f"{source[1]}/{folder}/{source[2]}" for folder in ("java", "kotlin"))
        return [f"{place}.{suffix}" for place in places for suffix in ("java", "kt")]
    return [unit]
