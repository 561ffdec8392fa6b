"""Shared by the rules about what a type may use."""

from collections.abc import Iterator
from functools import cache

from runtime.layers import Layer, layer_of
from runtime.model.types import Target
from runtime.model.unit import Dependency, Unit
from runtime.rules import Violation
from runtime.source.snippets import simple_name


def layer(target: Target, unit: Unit) -> Layer | None:
    """Only the project's own types have one."""
    found = layer_of(target.package, unit.config)
    return found if found and (target.type or unit.project.owns(target.package)) else None


def is_among(target: Target, entries: tuple[str, ...]) -> bool:
    """Whether a third-party type is in one of the lists of `libraries`."""
    names, packages = _index(entries)
    return target.type is None and (target.name in names or target.name.startswith(packages))


def each_use(
    unit: Unit, dependency: Dependency, what: str, fix: str, subject: str = ""
) -> Iterator[Violation]:
    subject = subject or dependency.target.name
    for at, _ in dependency.uses:
        yield Violation(at, subject, f"{user(unit, at)} depends on {subject}, {what}.", fix)


def user(unit: Unit, at: int) -> str:
    return simple_name(unit.owner_at(at))


def called(target: Target) -> str:
    """`java.util.Date.new` for a constructor, else the member's qualified name."""
    member = target.member.removeprefix("Companion.") or "new"
    return f"{target.name}.{member}"


@cache
def _index(entries: tuple[str, ...]) -> tuple[frozenset[str], tuple[str, ...]]:
    return frozenset(entries), tuple(entry[:-1] for entry in entries if entry.endswith(".."))
