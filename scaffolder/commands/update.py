"""Bring an installed harness up to date, keeping your edits.

Does what `copier update --trust` does, and finds the answers file itself. Commit your work first. Conflicts
are listed, and the exit status is then 1.
"""

from pathlib import Path

from plumbum import cli

from scaffolder import answers
from scaffolder.commands._application import Application
from scaffolder.update import run


class Command(Application):
    dry_run = cli.Flag("--dry-run", help="Try the update on a copy, and list what would change")
    data = cli.SwitchAttr(
        ["-d", "--data"], list=True, argname="KEY=VALUE", help="Change an answer, such as verify='make test'"
    )
    ref = cli.SwitchAttr("--ref", argname="REF", help="The template's commit, branch or tag to update to")

    def main(self, directory: str = ".") -> int:
        action = run.rehearse if self.dry_run else run.update
        return action(Path(directory).resolve(), answers.from_pairs(self.data), self.ref)
