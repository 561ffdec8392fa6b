"""Install or uninstall the rules and hooks that apply in all of your projects.

The action `install` adds one marked block to your own CLAUDE.md and one hook to your own settings.json, and
lets `harness remember` promote lessons. Run it again to update them. The action `uninstall` takes them out.
Both show the change first. The folder is CLAUDE_CONFIG_DIR, or else ~/.claude.
"""

import os
from pathlib import Path

from plumbum import cli

from runtime import memory
from runtime.config.schema import unknown
from runtime.errors import HarnessError
from runtime.files import read_text
from scaffolder import terminal, user_level
from scaffolder.changes import Change
from scaffolder.claude_md import review
from scaffolder.commands._application import Application


class Command(Application):
    yes = cli.Flag(["-y", "--yes"], help="Make the change without asking")
    dry_run = cli.Flag("--dry-run", help="Show the change, and write nothing")

    def main(self, action: str) -> int:
        actions = {"install": self._install, "uninstall": self._uninstall}
        if action not in actions:
            raise HarnessError(unknown("action", action, actions))
        return actions[action](memory.user_folder(os.environ))

    def _install(self, folder: Path) -> int:
        plan = user_level.plan_install(folder)
        if not plan.changes and user_level.is_current(folder):
            print(f"The global level in {folder} is up to date.")
            return 0
        _show(folder, plan.changes)
        print(f"The hooks' code goes into {folder / 'harness'}.")
        print(f"Lessons that are promoted will go into {folder / memory.GLOBAL_LESSONS}.")
        if self._agreed():
            user_level.install(folder, plan)
            print("Installed. `scaffolder global uninstall` takes it out again.")
        for conflict in plan.conflicts:
            print(f"conflict: {conflict}")
        return 1 if plan.conflicts else 0

    def _uninstall(self, folder: Path) -> int:
        if not user_level.is_installed(folder):
            print(f"The global level is not installed in {folder}.")
            return 0
        undone = user_level.plan_uninstall(folder)
        _show(folder, undone)
        print(f"The hooks' code in {folder / 'harness'} is removed.")
        if (lessons := folder / memory.GLOBAL_LESSONS).exists():
            print(f"Your promoted lessons stay in {lessons}. Claude Code loads them until you delete it.")
        if self._agreed():
            user_level.uninstall(folder, undone)
            print("Uninstalled.")
        return 0

    def _agreed(self) -> bool:
        consent = terminal.Consent(self.yes, self.dry_run)
        consent.check_possible()
        agreed = consent.given("Make this change?")
        if not agreed:
            print("Nothing was changed.")
        return agreed


def _show(folder: Path, changes: list[Change]) -> None:
    for change in changes:
        path = folder / change.path
        old = read_text(path) if path.exists() else ""
        review.show_diff(old, change.text, str(path))
