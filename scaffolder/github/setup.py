"""Checks the login, stores the level and offers the workflow."""

from runtime import layout
from runtime.errors import HarnessError
from runtime.workspace import Workspace
from scaffolder import terminal
from scaffolder.github import labels, repository, settings, workflow

LEVELS = {
    1: "label issues, answer questions and record features",
    2: "also fix bugs in draft pull requests",
    3: "also build features in draft pull requests",
}


def setup(workspace: Workspace, level: int | None, with_workflow: bool | None, source: str) -> None:
    """What is None is asked for on a terminal, and otherwise stays as it is."""
    found = repository.connect(workspace)
    login = found.api.query("query { viewer { login } }")["viewer"]["login"]
    if not found.may_push:
        raise HarnessError(f"{login} has no write permission on {found.name}. Nothing was changed.")
    print(f"{found.name} (default branch {found.default_branch}), signed in as {login}.")
    level, with_workflow = _choices(workspace, level, with_workflow)
    wanted = workflow.render(workspace.root, level, source) if with_workflow else ""

    if level > 1:
        # Maintainers need it before any run has.
        labels.Labels(found.api).create(labels.APPROVED)
    settings.store(workspace.root / layout.CONFIG, "github", "level", level)
    print(f"Level {level}: {LEVELS[level]}. Stored in {layout.CONFIG}.")
    if level > 1 and not workspace.config.project.verify:
        print(f"No fix is attempted until verify is set under [project] in {layout.CONFIG}.")
    print(workflow.install(workspace.root, level, wanted))
    print("Next: commit and push, then `scaffolder github run --dry-run`.")


def _choices(workspace: Workspace, level: int | None, with_workflow: bool | None) -> tuple[int, bool]:
    current = workspace.config.github.level
    if not terminal.is_present():
        return level or current, bool(with_workflow)

    import questionary

    if level is None:
        choices = [questionary.Choice(f"{number}: {what}", number) for number, what in LEVELS.items()]
        level = questionary.select("Level", choices, default=choices[current - 1]).unsafe_ask()
    if with_workflow is None and not workflow.path(workspace.root).exists():
        offer = "Add a GitHub Actions workflow that does this whenever an issue is opened?"
        with_workflow = questionary.confirm(offer, default=False).unsafe_ask()
    return level, bool(with_workflow)
