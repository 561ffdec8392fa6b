"""Triage GitHub issues, answer questions, and fix what a maintainer stands behind.

Uses your own `gh` and `claude`. Start with `scaffolder github setup`.
"""

import math

from plumbum import cli

from runtime.errors import HarnessError
from scaffolder.commands._application import Application
from scaffolder.github import repository


class Command(Application):
    def main(self, *words: str) -> None:
        if not self.nested_command:
            raise HarnessError("choose setup, run or watch. `scaffolder github --help` says more.")


@Command.subcommand("setup")
class Setup(Application):
    """Check the login, choose the level, and offer a GitHub Actions workflow"""

    level = cli.SwitchAttr(
        "--level", cli.Range(1, 3), help="1: triage and answer (default), 2: also fix bugs, 3: also features"
    )
    workflow = cli.Flag("--workflow", help="Write the GitHub Actions workflow")
    source = cli.SwitchAttr(
        "--source",
        argname="URL",
        requires=["--workflow"],
        help="What the workflow gives pipx to install the scaffolder (default: where this one came from)",
    )

    def main(self, directory: str = ".") -> None:
        from scaffolder.github.setup import setup

        setup(repository.open_project(directory), self.level, self.workflow or None, self.source or "")


@Command.subcommand("run")
class Run(Application):
    """Handle every waiting issue, oldest first"""

    DESCRIPTION_MORE = "Exit status: 0 fine, 1 an issue could not be handled, 2 the run could not go on.\n"

    dry_run = cli.Flag("--dry-run", help="Classify and show the plan, but write nothing to GitHub")
    issue = cli.SwitchAttr("--issue", int, argname="N", help="Only this issue")
    max_issues = cli.SwitchAttr("--max-issues", int, argname="N", help="Stop after N issues")
    max_cost = cli.SwitchAttr("--max-cost", float, argname="USD", help="Stop at this model cost")

    def main(self, directory: str = ".") -> int:
        from scaffolder.github import run

        given = [value for value in (self.max_issues, self.max_cost, self.issue) if value is not None]
        if not all(0 < value < math.inf for value in given):
            raise HarnessError("--issue, --max-issues and --max-cost take numbers above 0.")
        workspace = repository.open_project(directory)
        settings = workspace.config.github
        caps = (self.max_issues or settings.max_issues, self.max_cost or settings.max_cost_usd)
        return run.run(workspace, run.Options(*caps, self.issue, self.dry_run))


@Command.subcommand("watch")
class Watch(Application):
    """Have your sessions in this project start with a note of the waiting issues"""

    unattended = cli.Flag("--unattended", help="Also handle them in the background, at your cost")
    off = cli.Flag("--off", excludes=["--unattended"], help="Stop watching")
    refresh = cli.Flag("--refresh", excludes=["--unattended", "--off"], help="Do now what session start does")

    def main(self, directory: str = ".") -> None:
        from scaffolder.github import watch

        workspace = repository.open_project(directory)
        if self.refresh:
            watch.refresh(workspace)
        elif self.off:
            watch.switch_off(workspace)
        else:
            watch.switch_on(workspace, unattended=self.unattended)
