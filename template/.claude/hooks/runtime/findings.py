"""A broken rule at a place, as the baseline and the reports see it."""

from typing import Literal, NamedTuple

Severity = Literal["block", "warn", "off"]

WHOLE_TYPE = "-"


class Finding(NamedTuple):
    path: str  # relative to the project's root, with forward slashes
    line: int  # from 1
    column: int  # from 1
    rule: str
    severity: Severity
    owner: str  # the type that has to change; for a team's own rule, the file
    subject: str  # the member, or the type or API used; WHOLE_TYPE if there is none
    problem: str
    why: str
    fix: str
