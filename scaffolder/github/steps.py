"""Our comments, which are also the record of the steps taken on an issue.

A comment's first line is `<!-- harness #NUMBER STEP OUTCOME -->`. A step is commented first and labelled
second, so a run that follows a crash finds the comment and only sets the labels.
"""

import re
from typing import NamedTuple

from scaffolder.github import issues
from scaffolder.github.api import Api
from scaffolder.github.issues import Comment, Issue
from scaffolder.github.trust import Trust

_MARK = re.compile(r"<!-- harness #(\d{1,12}) ([a-z\d-]+) ([a-z]+) -->\r?\n")
_WORKFLOW = "github-actions[bot]"
_FOOTER = "<sub>Posted automatically by <code>scaffolder github</code>. A model's words can be wrong.</sub>"


class Record(NamedTuple):
    comment: int
    outcome: str


def is_marked(comment: Comment) -> bool:
    return bool(_MARK.match(comment.body))


class Steps:
    def __init__(self, api: Api, trust: Trust) -> None:
        self._api, self._trust = api, trust

    def find(self, issue: Issue, step: str) -> Record | None:
        """The earliest record of the step. Anyone can write a mark, so its author must be one of us."""
        for comment in issue.comments:
            mark = _MARK.match(comment.body)
            if mark and (int(mark[1]), mark[2]) == (issue.number, step) and self._is_ours(comment):
                return Record(comment.id, mark[3])
        return None

    def record(self, number: int, step: str, outcome: str, text: str) -> str:
        """Comments unless another run has, and returns the outcome that stands."""
        if earlier := self.find(issues.read(self._api, number), step):
            return earlier.outcome
        body = f"<!-- harness #{number} {step} {outcome} -->\n{text}\n\n{_FOOTER}"
        ours = self._api.write("POST", f"/issues/{number}/comments", {"body": body})["id"]
        # GitHub has no conditional write. Of two runs that commented at once, the later one withdraws.
        first = self.find(issues.read(self._api, number), step)
        if first and first.comment != ours:
            self._api.delete(f"/issues/comments/{ours}")
            return first.outcome
        return outcome

    def _is_ours(self, comment: Comment) -> bool:
        return comment.is_own or comment.author == _WORKFLOW or self._trust.may_write(comment.author)
