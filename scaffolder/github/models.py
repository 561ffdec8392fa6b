"""Which model an issue gets, and what a run may still spend."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from runtime.claude import ClaudeError, Limits, Reply
from runtime.errors import HarnessError
from scaffolder.github.issues import Issue


class Size(NamedTuple):
    model: str
    fix: Limits  # for each attempt


SMALL = Size("haiku", Limits(seconds=600, turns=15, cost_usd=0.5))
MEDIUM = Size("sonnet", Limits(seconds=900, turns=30, cost_usd=2))
LARGE = Size("opus", Limits(seconds=1800, turns=45, cost_usd=5))

_EASY = r"\b(?:typos?|spelling|wording|readme|comments?|renam\w+|broken link|log message)\b|오타|문구|주석"
_HARD = (
    r"\b(?:refactor|architect|redesign|migrat|concurren|deadlock|race condition|transaction|secur|perform"
    r"|memory leak)|리팩[터토]링|아키텍처|마이그레이션|동시성|트랜잭션|보안|성능"
)


def size_of(issue: Issue) -> Size:
    words = f"{issue.title}\n{issue.body}".lower()
    hard = len(set(re.findall(_HARD, words)))
    if hard >= 2 or len(issue.body) > 1500:
        return LARGE
    return SMALL if not hard and len(issue.body) < 200 and re.search(_EASY, words) else MEDIUM


class OverBudgetError(HarnessError):
    """The step is left for a later run."""


class Budget:
    def __init__(self, cap: float) -> None:
        self.cap, self.spent = cap, 0.0

    def spend(self, limits: Limits, call: Callable[[Limits], Reply]) -> dict[str, Any]:
        """Makes the call within what is left. With under half of its allowance it would only be cut short."""
        left = self.cap - self.spent
        if left < min(limits.cost_usd, self.cap) / 2:
            raise OverBudgetError(f"too little is left of the cost cap of ${self.cap:g}")
        allowed = limits._replace(cost_usd=min(limits.cost_usd, left))
        try:
            reply = call(allowed)
        except ClaudeError as error:
            # A call that was stopped at its time limit reports no cost, and may have spent it all.
            self.spent += error.cost_usd or (allowed.cost_usd if error.failure == "limit" else 0)
            raise
        self.spent += reply.cost_usd
        return reply.data
