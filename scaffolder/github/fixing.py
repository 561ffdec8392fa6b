"""Lets the agent work on an issue until its change passes the checks, or it is clear that it will not."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from runtime.claude import ClaudeError
from scaffolder.github import gate, review, text
from scaffolder.github.agent import Agent, Attempt
from scaffolder.github.issues import Issue
from scaffolder.github.job import Job
from scaffolder.github.models import OverBudgetError

_ATTEMPTS = 3
_CHECKED = "Harness-Checked-Tree"


class Change(NamedTuple):
    commit: str
    title: str
    summary: str  # Markdown that is safe to publish


class NoChange(NamedTuple):
    reason: str
    details: str = ""  # Markdown that is safe to publish


def attempt(job: Job, issue: Issue) -> Change | NoChange:
    folder = Path(tempfile.mkdtemp(dir=job.scratch))
    try:
        return _until_checked(job, issue, Agent(job, issue, folder), folder)
    except ClaudeError as error:
        if error.failure == "unavailable":
            raise
        job.log(issue.number, agent=str(error))
        limited = error.failure == "limit"
        return NoChange(
            f"the agent {'reached its limit of time, turns or cost' if limited else 'gave no report'}"
        )
    finally:
        gate.discard(folder / "worktree", job)


def pushed_earlier(job: Job, commit: str) -> Change | NoChange:
    """A run may have been stopped between its push and its pull request."""
    shown = job.store.git(
        "show", "--no-patch", f"--format=%T%n%s%n%(trailers:key={_CHECKED},valueonly)", commit
    )
    tree, title, checked = shown.split("\n")[:3]
    if checked != tree:
        return NoChange("the branch for it already holds someone's work, which was left as it is")
    return Change(commit, title, "")


def _until_checked(job: Job, issue: Issue, agent: Agent, folder: Path) -> Change | NoChange:
    store = job.store
    # Only the first report is published. For the later ones the agent has seen the output of a build.
    first = latest = agent.attempt("")
    tried = [store.git("rev-parse", f"{store.base}^{{tree}}").strip()]
    outcome = NoChange("the agent changed nothing", text.markdown(first.summary))
    while latest.tree not in tried:
        if objection := review.objection(job, agent.workspace, latest.tree):
            name, what = objection
            job.log(issue.number, refused=name, because=what)
            named = f"The file is {text.code(name)}." if latest is first else ""
            return NoChange(f"the change touches a file that {what}", named)
        change = _commit(job, issue, first, latest)
        failure = gate.check(job, agent.workspace, change.commit, folder)
        if failure is None:
            return change
        job.log(issue.number, failed=failure.what, output=failure.output)
        outcome = NoChange(failure.what, "Its output is in the log of the run.")
        tried.append(latest.tree)
        if len(tried) <= _ATTEMPTS:
            # Left for a later run, the issue would start from nothing and cost as much again.
            with suppress(OverBudgetError):
                latest = agent.attempt(failure.output)
    return outcome


def _commit(job: Job, issue: Issue, first: Attempt, latest: Attempt) -> Change:
    title = text.line(first.title) or f"Resolve issue {issue.number}"
    message = f"{title}\n\nFor #{issue.number}.\n\n{_CHECKED}: {latest.tree}\n"
    revised = "" if latest is first else "\n\nThe change was revised after this summary, to pass the checks."
    commit = job.store.commit(latest.tree, job.store.base, message)
    return Change(commit, title, text.markdown(first.summary) + revised)
