"""One run over the waiting issues: all triage first, so that no slow or failing fix holds it up."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from runtime import waiting_issues
from runtime.claude import ClaudeError
from runtime.errors import HarnessError
from runtime.locks import locked
from runtime.report import counted
from runtime.report.progress import waiting_line
from runtime.workspace import Workspace
from scaffolder.github import issues, labels, models, pulls, report, repository, text, triage
from scaffolder.github.api import GithubError
from scaffolder.github.issues import Issue
from scaffolder.github.job import Job
from scaffolder.github.models import Budget, OverBudgetError
from scaffolder.github.report import Row
from scaffolder.github.store import GitError

# Returns what it did, if anything.
Step = Callable[[Job, Issue, Row], str]

_PLANS = {"bug": "label", "feature": "label and add to the roadmap", "question": "label and answer"}


class Options(NamedTuple):
    max_issues: int
    max_cost_usd: float
    only: int | None = None
    dry_run: bool = False


def run(workspace: Workspace, options: Options) -> int:
    found = repository.connect(workspace)
    with _scratch(workspace) as scratch:
        job = Job(workspace, found, Budget(options.max_cost_usd), scratch)
        numbers = [options.only] if options.only else issues.waiting(job.api, job.settings.level)
        print(f"{found.name}, level {job.settings.level}: {counted(len(numbers), 'issue')} to look at.")
        rows: list[Row] = []
        try:
            _handle(job, numbers[: options.max_issues], rows, dry_run=options.dry_run)
        finally:
            if rows:
                ending = "Nothing was written to GitHub." if options.dry_run else f"Log: {job.log_file}"
                report.show(rows, len(numbers), ending)
    return int(any(row.failed for row in rows))


@contextmanager
def _scratch(workspace: Workspace) -> Iterator[Path]:
    """A folder away from the user's home, whose CLAUDE.md an agent would read. One run at a time has it."""
    lock = waiting_issues.folder(workspace) / "lock"
    prefix = f"harness-{zlib.crc32(os.fsencode(lock)):08x}-"
    with ExitStack() as stack:
        with waiting_line("Waiting for another run in this project"):
            stack.enter_context(locked(lock))
        for left_by_a_crash in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
            shutil.rmtree(left_by_a_crash, ignore_errors=True)
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True))
        yield Path(folder).resolve()


def _handle(job: Job, numbers: Iterable[int], rows: list[Row], *, dry_run: bool) -> None:
    for number in numbers:
        rows.append(Row(number))
        if not _take(_plan if dry_run else _triage, job, rows[-1]):
            break
    for row in rows:
        if row.awaits_fix:
            row.awaits_fix = False
            _take(_fix, job, row)


def _take(step: Step, job: Job, row: Row) -> bool:
    """False once the cost cap is reached. Raises an error that the next issue would meet too."""
    before, result = job.budget.spent, "stopped"
    try:
        issue = issues.read(job.api, row.number)
        row.title, row.kind = text.line(issue.title, 40), labels.kind_in(issue.labels) or ""
        is_waiting = issue.is_open and labels.is_waiting(issue.labels, job.settings.level)
        result = step(job, issue, row) if is_waiting else "nothing to do"
    except OverBudgetError as error:
        result = f"left: {error}"
        return False
    except HarnessError as error:
        row.failed, result = True, f"error: {error}"
        # After one refused push, each further fix would be paid for and then lost.
        if _affects_all(error) or (step is _fix and isinstance(error, GitError)):
            raise
    finally:
        cost = job.budget.spent - before
        row.cost_usd += cost
        if result:
            row.results.append(result)
            print(f"#{row.number}: {result}")
            job.log(row.number, kind=row.kind, result=result, cost_usd=round(cost, 4))
    return True


def _affects_all(error: HarnessError) -> bool:
    if isinstance(error, ClaudeError):
        return error.failure == "unavailable"
    return isinstance(error, GithubError) and not error.is_local


def _triage(job: Job, issue: Issue, row: Row) -> str:
    done = ""
    if labels.TRIAGED not in issue.labels:
        row.kind, done = triage.carry_out(job, issue)
    row.awaits_fix = labels.awaits_fix(issue.labels | {row.kind}, job.settings.level)
    return done


def _fix(job: Job, issue: Issue, _: Row) -> str:
    return pulls.carry_out(job, issue) if labels.awaits_fix(issue.labels, job.settings.level) else ""


def _plan(job: Job, issue: Issue, row: Row) -> str:
    plans = []
    if labels.TRIAGED not in issue.labels:
        row.kind = triage.classify(job, issue)
        plans.append(f"would {_PLANS[row.kind]}")
    if labels.awaits_fix(issue.labels | {row.kind}, job.settings.level):
        objection = job.trust.objection(issue)
        attempt = f"would attempt a change with {models.size_of(issue).model}"
        plans.append(f"needs approval: {objection}" if objection else attempt)
    return "; ".join(plans)
