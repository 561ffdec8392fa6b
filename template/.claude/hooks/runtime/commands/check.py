"""Check the project against the DDD rules and the team's own.

Findings that the baseline lists are left out. Exit status: 0 no error (warnings do not count), 1 errors,
2 the config has a mistake or something could not be checked.
"""

import argparse
import os
import re
import sys
from pathlib import Path

from runtime import baseline, checking, git, renames, revisions, scope
from runtime.checking.project import ProjectCheck
from runtime.errors import HarnessError
from runtime.outcome import Outcome, merged
from runtime.report import Report, blocking, machine, text
from runtime.report.progress import progress_line
from runtime.workspace import Workspace

_FOR_PROGRAMS = {"json": machine.as_json, "sarif": machine.as_sarif, "github": machine.as_annotations}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: the project)")
    parser.add_argument(
        "--changed",
        nargs="?",
        const="HEAD",
        metavar="REF",
        help="only what changed since the branch left REF (default: since the last commit), "
        "and what that broke in other files",
    )
    parser.add_argument("--no-baseline", action="store_true", help="show old debt too")
    parser.add_argument("--format", choices=["text", *_FOR_PROGRAMS], default="text", help="default: text")


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    with progress_line() as progress:
        outcome = _check(ProjectCheck(workspace, progress), arguments, workspace)
    shown = list(outcome.findings)
    if not arguments.no_baseline:
        shown = baseline.new_among(shown, workspace)
    problems = [*workspace.config_problems, *outcome.problems.values()]
    notes = [*_notes(outcome, arguments, workspace), *renames.advice(shown, workspace)]
    report = Report(shown, len(outcome.checked), len(outcome.findings) - len(shown), problems, notes)
    if arguments.format == "text":
        print(text.render(report, workspace.root), flush=True)
    else:
        print(_FOR_PROGRAMS[arguments.format](_from_repository_root(report, workspace.root)))
    for problem in problems:
        print(f"error: {problem}", file=sys.stderr)
    return 2 if problems else int(bool(blocking(shown)))


def _check(check: ProjectCheck, arguments: argparse.Namespace, workspace: Workspace) -> Outcome:
    names = _named(arguments.paths, check.index.locator.survey(), workspace) if arguments.paths else None
    if arguments.changed is None:
        return check.run(names)
    commit, changed = _changed_since(arguments.changed, workspace.root)
    sources = [name for name in changed if name.endswith(scope.RULE_INPUTS)]
    broken = check.broken_by(revisions.texts_at(workspace.root, commit, sources))
    elsewhere = Outcome(tuple(finding for finding in broken if names is None or finding.path in names))
    return merged([check.run(changed if names is None else names & changed), elsewhere])


def _changed_since(reference: str, root: Path) -> tuple[str, set[str]]:
    try:
        return revisions.changed_since(root, re.sub(r"\.{2,3}HEAD$", "", reference))
    except HarnessError:
        if os.path.exists(reference) and git.top_level(root):
            raise HarnessError(f"{reference} is a path, not a commit. Put paths before --changed.") from None
        raise


def _named(paths: list[str], listing: list[str], workspace: Workspace) -> set[str]:
    files, folders = set(), []
    for path in paths:
        if not os.path.lexists(path):
            raise HarnessError(f"{path or 'an empty path'} does not exist.")
        name = scope.name_of(Path(path), workspace)
        if name == "." or workspace.root.is_relative_to(os.path.realpath(path)):
            return set(listing)
        if name is None and not _in_repository(Path(path), workspace.root):
            raise HarnessError(f"{path} is outside the project, {workspace.root}.")
        if name and os.path.isdir(path):
            folders.append(f"{name}/")
        elif name:
            files.add(name)
    return files.union(name for name in listing if name.startswith(tuple(folders)))


def _in_repository(path: Path, root: Path) -> bool:
    """pre-commit names the files of a whole repository, of which the project may be one folder."""
    return Path(os.path.abspath(path)).is_relative_to(git.top_level(root) or root)


def _notes(outcome: Outcome, arguments: argparse.Namespace, workspace: Workspace) -> list[str]:
    whole = not arguments.paths and arguments.changed is None
    if not outcome.checked and not whole:
        which = "the named files" if arguments.changed is None else "the changed files, if there are any"
        return [f"Nothing was checked: no rule covers {which}."]
    if not outcome.checked:
        return [
            "Nothing was checked: found no production Java or Kotlin source with a layer or marker, "
            "and no file that a rule of the team covers."
        ]
    return checking.notes_on_a_missing_model(outcome, workspace, whole=whole)


def _from_repository_root(report: Report, root: Path) -> Report:
    prefix = revisions.prefix(root)
    return report._replace(findings=[one._replace(path=prefix + one.path) for one in report.findings])
