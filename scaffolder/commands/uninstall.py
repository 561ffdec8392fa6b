"""Take the harness out of a project, keeping what is yours.

Shows what it will remove, and asks. Files that you edited, what the agent remembered and markers that your
code uses are kept and named. It needs neither git nor the network. If it is interrupted, run it again.
"""

from pathlib import Path

from plumbum import cli

from scaffolder import changes, uninstall
from scaffolder.commands._application import Application
from scaffolder.terminal import Consent
from scaffolder.uninstall import plan, summary


class Command(Application):
    yes = cli.Flag(["-y", "--yes"], help="Remove it without asking")
    dry_run = cli.Flag("--dry-run", help="Show what would be removed, and change nothing")

    def main(self, directory: str = ".") -> int:
        root, consent = Path(directory).resolve(), Consent(self.yes, self.dry_run)
        with changes.planning():
            planned = plan.make(root)
        print(summary.of(root, planned))
        consent.check_possible()
        if not consent.given("Uninstall the harness?"):
            print("Nothing was changed.")
            return 0
        uninstall.carry_out(root, planned)
        print("Uninstalled. Restart any Claude Code session that is open in this folder.")
        return 0
