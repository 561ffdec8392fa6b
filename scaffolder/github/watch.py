"""Switches the session-start mention on and off, and is the background look that the hook starts."""

import sys

from runtime import config, layout, waiting_issues
from runtime.errors import describe
from runtime.report import counted
from runtime.waiting_issues import Look, Watcher
from runtime.workspace import Workspace
from scaffolder.github import issues, repository, run, settings

_HOOK = "github_watch"
_MAIN = "import sys; from scaffolder.cli import main; sys.exit(main())"


def switch_on(workspace: Workspace, *, unattended: bool) -> None:
    numbers = _waiting(workspace)
    waiting_issues.save(workspace, Look(numbers))
    # Without -P, Python would import from the project's folder first.
    waiting_issues.save(workspace, Watcher([sys.executable, "-P", "-c", _MAIN], unattended))
    settings.store(workspace.root / layout.LOCAL_CONFIG, "hooks", _HOOK, True)
    print(
        f"Your sessions in this project now start with a note of the waiting issues ({len(numbers):,} now)."
    )
    if unattended:
        github = workspace.config.github
        caps = f"{counted(github.max_issues, 'issue')} and ${github.max_cost_usd}"
        print(f"They are also handled in the background, at level {github.level}: up to {caps} a run.")


def switch_off(workspace: Workspace) -> None:
    waiting_issues.save(workspace, Watcher())
    settings.store(workspace.root / layout.LOCAL_CONFIG, "hooks", _HOOK, None)
    on_for_the_team = config.load(workspace.root)[0].hooks.get(_HOOK)
    if on_for_the_team:
        settings.store(workspace.root / layout.LOCAL_CONFIG, "hooks", _HOOK, False)
    print("Your sessions in this project no longer look at issues.")


def refresh(workspace: Workspace) -> None:
    """Nobody reads this process's output, so a failure is saved for the next session to show."""
    try:
        failed, github = False, workspace.config.github
        if waiting_issues.load(workspace, Watcher).unattended:
            failed = run.run(workspace, run.Options(github.max_issues, github.max_cost_usd)) != 0
        problem = "an issue could not be handled; `scaffolder github run` shows why" if failed else ""
        waiting_issues.save(workspace, Look(_waiting(workspace), problem))
    except Exception as error:
        waiting_issues.save(workspace, Look(error=describe(error)))


def _waiting(workspace: Workspace) -> list[int]:
    return issues.waiting(repository.connect(workspace).api, workspace.config.github.level)
