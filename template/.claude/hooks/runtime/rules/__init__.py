"""One module per rule, named after its id.

A rule is `check(unit) -> Iterator[Violation]`. It may set `SEVERITY = "warn"`, and `EACH_PLACE = True` to
report every place and not only the first for each type and subject. Its docstring is its documentation:
a summary, a "Why:" paragraph, details, then indented "Bad:" and "Good:" examples, which are tested.
"""

from typing import NamedTuple


class Violation(NamedTuple):
    at: int
    subject: str
    problem: str
    fix: str
