"""Runs the DDD rules and a team's own on the project's files."""

from runtime import layout, scope
from runtime.outcome import Outcome, merged
from runtime.workspace import Workspace


def has_ddd_rules(workspace: Workspace) -> bool:
    """Not for the odd Java file in a project of another kind, such as an app's android/ folder."""
    return workspace.config.project.is_jvm or workspace.config.project.type == "other"


def notes_on_a_missing_model(outcome: Outcome, workspace: Workspace, *, whole: bool) -> list[str]:
    """Rules that have nothing to check look just like rules that hold."""
    sources = filter(scope.Scope(workspace.root).is_source, outcome.checked)
    if outcome.modelled or not has_ddd_rules(workspace) or not any(sources):
        return []
    advice = f" Name your domain's packages under [layers.domain] in {layout.CONFIG}." if whole else ""
    where = "" if whole else " in these files"
    return [f"Found no domain layer or marker{where}, so most DDD rules had nothing to check.{advice}"]


def check_edit(name: str, before: str, workspace: Workspace) -> Outcome:
    """Every rule on one file. Only the code of the rules that apply to it is loaded."""
    outcomes = []
    if has_ddd_rules(workspace) and scope.Scope(workspace.root, workspace.config.exclude).is_source(name):
        from runtime.checking.files import check_edited_source

        outcomes.append(check_edited_source(name, workspace))
    if workspace.config.custom_rules:
        from runtime.team_rules import TeamRules

        outcomes.append(TeamRules(workspace).check(name, before))
    return merged(outcomes)
