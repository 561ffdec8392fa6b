"""Answer seven questions, and get a project section in CLAUDE.md.

Asks for the purpose, users, deployment, priority, what the AI must never do, success and the test command.
Shows the change first, and keeps a dated record in the project's docs. An interrupted interview resumes.

Exit status: 0 fine, 1 the model failed (your answers were still offered for writing), 2 could not run.
"""

from pathlib import Path

from plumbum import cli

from scaffolder import claude_md
from scaffolder.commands._application import Application
from scaffolder.interview.run import Options, interview
from scaffolder.interview.topics import DEEP, QUICK, STANDARD, TOPICS
from scaffolder.terminal import Consent


class Command(Application):
    quick = cli.Flag(
        "--quick", excludes=["--standard", "--deep"], help="Only the seven questions, with no model"
    )
    standard = cli.Flag(
        "--standard",
        excludes=["--deep"],
        help=f"Score and follow up to {STANDARD.target}% clarity or for {STANDARD.rounds} rounds (default)",
    )
    deep = cli.Flag(
        "--deep",
        help=f"Follow up to {DEEP.target}% clarity or for {DEEP.rounds} rounds, then one pressure question",
    )
    answers = cli.SwitchAttr(
        "--answers", argname="FILE", help=f"Take answers from YAML or JSON, with the keys {', '.join(TOPICS)}"
    )
    restart = cli.Flag("--restart", help="Ask an unfinished interview's questions again")
    model = cli.SwitchAttr("--model", default="sonnet", argname="NAME", help="The model that scores")
    yes = cli.Flag(["-y", "--yes"], help="Write without asking")
    dry_run = cli.Flag("--dry-run", help="Show the change, and write nothing in the project")

    def main(self, directory: str = ".") -> int:
        depth = QUICK if self.quick else DEEP if self.deep else STANDARD
        answers = Path(self.answers) if self.answers else None
        options = Options(depth, answers, self.restart, self.model, Consent(self.yes, self.dry_run))
        return interview(claude_md.project_root(directory), options)
