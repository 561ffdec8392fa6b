"""A team's own rules."""

from typing import NamedTuple

from runtime.findings import Severity


class TeamRule(NamedTuple):
    id: str
    message: str
    paths: tuple[str, ...] = ()
    pattern: str = ""
    regex: str = ""
    severity: Severity = "block"
