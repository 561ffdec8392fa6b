"""Runs the DDD rules and a team's own on the project's files."""

from runtime import scope
from runtime.outcome import Outcome, merged
from runtime.workspace import Workspace


def has_ddd_rules(workspace: Workspace) -> bool:
    """Not for the odd Java file in a project of another kind, such as an app's android/ folder."""
    return workspace.config.project.is_jvm or workspace.config.project.type == "other"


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
