"""What a check found, and what it could not look at."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from runtime.findings import Finding


class Outcome(NamedTuple):
    findings: tuple[Finding, ...] = ()  # old debt included
    checked: frozenset[str] = frozenset()
    problems: Mapping[str, str] = {}  # by the file or the team's rule that was left out
    modelled: bool = False  # some file is in the domain layer or has a marker


def merged(outcomes: Iterable[Outcome]) -> Outcome:
    parts = list(outcomes)
    return Outcome(
        tuple(sorted(finding for part in parts for finding in part.findings)),
        frozenset(name for part in parts for name in part.checked),
        {name: problem for part in parts for name, problem in part.problems.items()},
        any(part.modelled for part in parts),
    )


def not_checked(name: str, cause: str | None) -> Outcome:
    return Outcome(problems={name: f"{name} was not checked: {cause}."})
