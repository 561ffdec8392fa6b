"""What is wrong with the changes that the agent made in one checkout."""

import os
from typing import NamedTuple

from runtime import baseline, git, layout, scope
from runtime.files import text_or_nothing
from runtime.findings import Finding
from runtime.protection import approvals, guard_files, liquibase, protected
from runtime.turns.changes import COMMITTED, Change, earlier_texts
from runtime.turns.snapshot import Checkout
from runtime.workspace import Workspace


class Review(NamedTuple):
    findings: list[Finding]  # those that the baseline does not list
    to_restore: list[str]  # protected files that git can bring back, and how
    overwritten: list[str]  # protected files that it cannot
    unapproved: list[str]  # what weakens the guard
    problems: list[str]
    advice: list[str]


def review(changes: dict[str, Change], checkout: Checkout) -> Review:
    workspace = checkout.workspace
    relevant = {name: change for name, change in changes.items() if _matters(name, checkout)}
    earlier = earlier_texts(relevant, checkout)
    result = _check(earlier, workspace)
    for name, before in sorted(earlier.items()):
        after, change = text_or_nothing(workspace.root / name, scope.LARGEST_SOURCE), changes[name]
        refusal = _refusal(name, before, after, change, workspace)
        weakening = _weakening(name, before, after, workspace)
        if not (refusal or weakening) or approvals.is_approved(workspace, name):
            continue
        if weakening:
            result.unapproved.append(weakening)
        if refusal and change.version == COMMITTED and before is not None:
            result.to_restore.append(f"{refusal} To undo: {_restore_command(name, change.commit, workspace)}")
        elif refusal:
            result.overwritten.append(refusal)
    return result


def _matters(name: str, checkout: Checkout) -> bool:
    return checkout.is_watched(name) or name.endswith(liquibase.SUFFIXES)


def _check(earlier: dict[str, str | None], workspace: Workspace) -> Review:
    if not (earlier and workspace.config.custom_rules) and not any(
        name.endswith(scope.RULE_INPUTS) for name in earlier
    ):
        return Review([], [], [], [], [], [])

    from runtime import renames
    from runtime.checking.project import ProjectCheck

    check = ProjectCheck(workspace)
    outcome = check.run(earlier.keys())
    findings = baseline.new_among(outcome.findings, workspace) + check.broken_by(earlier)
    return Review(findings, [], [], [], list(outcome.problems.values()), renames.advice(findings, workspace))


def _refusal(name: str, before: str | None, after: str, change: Change, workspace: Workspace) -> str:
    # Setting a project up often starts with `cp .env.example .env`.
    if before is None and protected.is_env_file(os.path.basename(name)):
        return ""
    return protected.refusal(workspace, name, after, change.commit or "HEAD")


def _weakening(name: str, before: str | None, after: str, workspace: Workspace) -> str:
    if name == layout.BASELINE and before is not None and not _grows(before, after, workspace):
        return ""
    return guard_files.weakening(workspace, name, before or "", after)


def _grows(before: str, after: str, workspace: Workspace) -> bool:
    from runtime import renames

    old = baseline.entries_in(before)
    added = baseline.entries_in(after) - old
    return not added.issubset(renames.followed(old, added, workspace).values())


def _restore_command(name: str, commit: str, workspace: Workspace) -> str:
    import shlex

    head = git.text(workspace.root, "rev-parse", "HEAD")
    source = [] if commit == head else [f"--source={commit[:12]}"]
    return shlex.join(["git", "restore", *source, "--", name])
