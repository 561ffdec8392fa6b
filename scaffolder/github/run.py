"""One pass over the waiting issues."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from runtime.claude import ClaudeError, waiting_line
from runtime.errors import HarnessError
from runtime.locks import locked
from runtime.report import counted
from runtime.workspace import Workspace
from scaffolder.github import issues, labels, models, pulls, repository, text, triage
from scaffolder.github.api import GithubError
from scaffolder.github.issues import Issue
from scaffolder.github.job import Job
from scaffolder.github.models import Budget, OverBudgetError

_PLANS = {"bug": "label", "feature": "label and add to the roadmap", "question": "label and answer"}


class Options(NamedTuple):
    max_issues: int
    max_cost_usd: float
    only: int | None = None
    dry_run: bool = False


@dataclass
class Row:
    number: int
    title: str = ""
    kind: str = ""
    results: list[str] = field(default_factory=list)
    cost_usd: float = 0
    failed: bool = False


def run(workspace: Workspace, options: Options) -> int:
    found = repository.connect(workspace)
    with _scratch(workspace) as scratch:
        job = Job(workspace, found, Budget(options.max_cost_usd), scratch)
        numbers = [options.only] if options.only else issues.waiting(job.api, job.settings.level)
        print(f"{found.name}, level {job.settings.level}: {counted(len(numbers), 'issue')} to look at.")
        rows: list[Row] = []
        try:
            for number in numbers[: options.max_issues]:
                rows.append(Row(number))
                if not _handle(job, rows[-1], options):
                    break
        finally:
            _report(job, rows, len(numbers), options)
    return int(any(row.failed for row in rows))


@contextmanager
def _scratch(workspace: Workspace) -> Iterator[Path]:
    """A folder away from the user's home, whose CLAUDE.md an agent would read. One run at a time has it."""
    prefix = f"harness-{workspace.cache.name.rpartition('-')[2]}-"
    with ExitStack() as stack:
        with waiting_line("Waiting for another run in this project"):
            stack.enter_context(locked(workspace.cache / "github" / "lock"))
        for left_by_a_crash in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
            shutil.rmtree(left_by_a_crash, ignore_errors=True)
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True))
        yield Path(folder).resolve()


def _handle(job: Job, row: Row, options: Options) -> bool:
    """Whether the run can afford another issue. Raises an error that the next issue would meet too."""
    before = job.budget.spent
    try:
        issue = issues.read(job.api, row.number)
        row.title = text.line(issue.title, 40)
        row.kind = labels.kind_in(issue.labels) or ""
        if issue.is_open and labels.is_waiting(issue.labels, job.settings.level):
            (_plan if options.dry_run else _act)(job, issue, row)
        else:
            row.results.append("nothing to do" if issue.is_open else "closed or locked")
    except OverBudgetError as error:
        row.results.append(f"left: {error}")
        return bool(row.kind)
    except HarnessError as error:
        row.failed = True
        row.results.append(f"error: {error}")
        if _affects_all(error):
            raise
    finally:
        row.cost_usd = job.budget.spent - before
        print(f"#{row.number}: {'; '.join(row.results) or 'stopped'}")
        if not options.dry_run:
            job.log(row.number, kind=row.kind, results=row.results, cost_usd=round(row.cost_usd, 4))
    return True


def _affects_all(error: HarnessError) -> bool:
    if isinstance(error, ClaudeError):
        return error.failure == "unavailable"
    return isinstance(error, GithubError) and not error.is_local


def _act(job: Job, issue: Issue, row: Row) -> None:
    if labels.TRIAGED not in issue.labels:
        row.kind = kind = triage.classify(job, issue)
        row.kind, done = triage.carry_out(job, issue, kind)
        row.results.append(done)
        issue = issue._replace(labels=issue.labels | {row.kind})
    if labels.awaits_fix(issue.labels, job.settings.level):
        row.results.append(pulls.carry_out(job, issue))


def _plan(job: Job, issue: Issue, row: Row) -> None:
    if labels.TRIAGED not in issue.labels:
        row.kind = triage.classify(job, issue)
        row.results.append(f"would {_PLANS[row.kind]}")
    if labels.awaits_fix(issue.labels | {row.kind}, job.settings.level):
        objection = job.trust.objection(issue)
        attempt = f"would attempt a change with {models.size_of(issue).model}"
        row.results.append(f"needs approval: {objection}" if objection else attempt)


def _report(job: Job, rows: list[Row], total: int, options: Options) -> None:
    if not rows:
        return
    table = Table("Issue", "Title", "Kind", "Result", "Cost", box=None, pad_edge=False)
    for row in rows:
        cells = (f"#{row.number}", row.title, row.kind, "; ".join(row.results), f"${row.cost_usd:.2f}")
        table.add_row(*map(Text, cells))
    console = Console()
    console.width = console.width if console.is_terminal else 200
    console.print("", table, "", sep="\n")
    print(f"{counted(len(rows), 'issue')}, ${job.budget.spent:.2f}.", end=" ")
    if total > len(rows):
        print(f"{total - len(rows):,} not reached: run the command again.", end=" ")
    print("Nothing was written to GitHub." if options.dry_run else f"Log: {job.log_file}")
