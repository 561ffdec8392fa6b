"""Asks the agent to check its own work, once in each turn that changed files."""

from runtime.config.project import ProjectFacts
from runtime.events import Decision, Event
from runtime.turns.state import current_turn
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    with current_turn(event, workspace) as turn:
        turn.observe()
        given = turn.checklist_given and bool(event.payload.get("stop_hook_active"))
        due = turn.checklist_due and not given
        turn.checklist_due, turn.checklist_given = False, given or due
    return Decision(block=_checklist(workspace.config.project)) if due else None


def _checklist(project: ProjectFacts) -> str:
    verify = f"`{project.verify}`" if project.verify else "the project's tests"
    items = [
        "Requirements: reread the request. Is every part done, and nothing added that was not asked for?",
        f"Tests: did you run {verify} after your last change to code, and see it pass? "
        "If not, run it now, or say plainly that you did not and why.",
    ]
    if project.is_jvm:
        items.append(
            "DDD, if you changed the model or a use case: is the business logic in the domain and not in "
            "application services, does each transaction change one aggregate, and do names use the "
            "domain's own words?"
        )
    heading = "This turn changed files. Go through this checklist once, mend what falls short, then finish:"
    return "\n".join([heading, *(f"{number}. {item}" for number, item in enumerate(items, 1))])
