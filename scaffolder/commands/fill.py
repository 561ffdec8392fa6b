"""Fill the TODO items of CLAUDE.md from the repository.

A model writes each item from the project's files and cites its evidence, which is checked. An item without
support stays, as does every other byte. Secret and git-ignored files are not read. Shows the change first.
"""

from plumbum import cli

from scaffolder import claude_md
from scaffolder.commands._application import Application
from scaffolder.fill.run import fill
from scaffolder.terminal import Consent


class Command(Application):
    model = cli.SwitchAttr("--model", default="sonnet", argname="NAME", help="The model that writes")
    yes = cli.Flag(["-y", "--yes"], help="Write without asking")
    dry_run = cli.Flag("--dry-run", help="Show the change, and write nothing")

    def main(self, directory: str = ".") -> int:
        return fill(claude_md.project_root(directory), self.model, Consent(self.yes, self.dry_run))
