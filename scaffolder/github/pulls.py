"""An issue's second step: a draft pull request, or a comment that says why there is none.

Each approval allows one attempt, and has a branch and steps of its own. Two runs cannot both create a branch,
nor both open a pull request from it.
"""

from typing import Any
from urllib.parse import quote

from scaffolder.github import fixing, issues, labels
from scaffolder.github.api import GithubError
from scaffolder.github.fixing import Change, NoChange
from scaffolder.github.issues import Issue
from scaffolder.github.job import Job

_AGAIN = f"A maintainer can read the issue and add the label `{labels.APPROVED}` to try again."
_CAUTION = (
    "A model wrote this change unattended. The verify command and `harness check` passed on it. "
    "Review it as you would a stranger's, its tests and build files too."
)


def carry_out(job: Job, issue: Issue) -> str:
    """Returns what was done."""
    round_ = len(issue.approvals)
    if job.steps.find(issue, f"failed-{round_}"):
        return _settle(job, issue, labels.ATTEMPTED, "no pull request: an earlier run failed")
    if pull := _existing_pull(job, issue):
        return _announce(job, issue, pull)
    if objection := job.trust.objection(issue):
        return _hold(job, issue, objection)
    outcome = _pushed_change(job, issue)
    if outcome is None:
        return "left: it changed while the agent worked"
    if isinstance(outcome, Change):
        return _announce(job, issue, _open_pull(job, issue, outcome))
    if pull := _existing_pull(job, issue):
        return _announce(job, issue, pull)
    parts = [
        f"A change was attempted, but no pull request was opened: {outcome.reason}.",
        outcome.details,
        _AGAIN,
    ]
    job.steps.record(issue.number, f"failed-{round_}", "failed", "\n\n".join(filter(None, parts)))
    return _settle(job, issue, labels.ATTEMPTED, f"no pull request: {outcome.reason}")


def _branch(issue: Issue, round_: int) -> str:
    return f"harness/issue-{issue.number}" + (f"-{round_}" if round_ else "")


def _pushed_change(job: Job, issue: Issue) -> Change | NoChange | None:
    branch = _branch(issue, len(issue.approvals))
    if head := job.store.fetch(branch):
        return fixing.pushed_earlier(job, head)
    outcome = fixing.attempt(job, issue)
    if not _still_wanted(job, issue):
        return None
    if isinstance(outcome, Change) and not job.store.push(outcome.commit, branch, over=None):
        return _pushed_change(job, issue)
    return outcome


def _still_wanted(job: Job, issue: Issue) -> bool:
    now = issues.read(job.api, issue.number)
    same = (now.title, now.body, now.approvals) == (issue.title, issue.body, issue.approvals)
    return (
        same
        and now.is_open
        and labels.awaits_fix(now.labels, job.settings.level)
        and not job.trust.objection(now)
    )


def _existing_pull(job: Job, issue: Issue) -> Any:
    """This approval's pull request, or an earlier one that is still open."""
    owner, latest = job.repository.name.partition("/")[0], len(issue.approvals)
    for round_ in range(latest, -1, -1):
        head = quote(f"{owner}:{_branch(issue, round_)}", safe="")
        if found := job.api.get(f"/pulls?head={head}&state={'all' if round_ == latest else 'open'}"):
            return found[0]
    return None


def _open_pull(job: Job, issue: Issue, change: Change) -> Any:
    request = {
        "title": change.title,
        "body": "\n\n".join(filter(None, [f"Fixes #{issue.number}.", change.summary, _CAUTION])),
        "head": _branch(issue, len(issue.approvals)),
        "base": job.repository.default_branch,
        "draft": True,
    }
    try:
        return job.api.write("POST", "/pulls", request)
    except GithubError as error:
        if error.status == 422 and (pull := _existing_pull(job, issue)):
            return pull
        raise


def _announce(job: Job, issue: Issue, pull: Any) -> str:
    comment = f"Opened the draft pull request #{pull['number']}. It needs a person's review."
    job.steps.record(issue.number, f"pull-{pull['number']}", "opened", comment)
    return _settle(job, issue, labels.ATTEMPTED, f"draft pull request #{pull['number']}")


def _hold(job: Job, issue: Issue, objection: str) -> str:
    job.labels.create(labels.APPROVED)
    if labels.APPROVED in issue.labels:
        comment = f"No change was attempted: {objection}.\n\n{_AGAIN}"
        job.steps.record(issue.number, f"held-{len(issue.approvals)}", "held", comment)
    return _settle(job, issue, labels.NEEDS_APPROVAL, f"needs approval: {objection}")


def _settle(job: Job, issue: Issue, label: str, done: str) -> str:
    job.labels.add(issue.number, label)
    # The approval goes last: while it is there, the next run comes back to finish.
    for stale in (labels.NEEDS_APPROVAL, labels.APPROVED):
        if stale != label and stale in issue.labels:
            job.labels.remove(issue.number, stale)
    return done
