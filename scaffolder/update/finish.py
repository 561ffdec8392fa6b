"""After Copier has merged the rendered files: the shared files, the baseline and the report."""

import shlex
from pathlib import Path

from runtime import git, layout
from runtime.errors import HarnessError
from runtime.scope import SOURCE_SUFFIXES
from scaffolder import answers, changes, launcher, merge, ownership, rendering, state
from scaffolder.changes import Change
from scaffolder.ignored import advice_on_ignored
from scaffolder.merge.advice import advice_on_their_tools
from scaffolder.update import gate, journal
from scaffolder.update.settle import Settled, settle

CONFLICTS = 1
_LISTED = 12


def finish(root: Path, answers_file: str) -> int:
    recorded, begun = state.required(root), journal.unfinished(root)
    if not begun:
        raise HarnessError("the step before the update did not run. Undo the update with git, and repeat it.")
    context = rendering.context_of(answers.load(root / answers_file))
    ours = {*recorded.files, *begun.adopted}.intersection(begun.rendered)
    files = rendering.template_files(context)
    files = {
        path: text for path, text in files.items() if not ownership.is_within(path, context["kept_paths"])
    }
    settled = settle(root, ours, files, begun, answers_file)
    shared = merge.plan(root, context, recorded.shared)
    recorded.files, recorded.shared = settled.files, shared.records
    edits = [*shared.changes, *gate.follow(root, context, recorded, settled)]
    # The state first: after a kill, it names the files that this update was the first to edit.
    writes = [Change(layout.MERGE_STATE, recorded.encode()), *edits]
    answers.add_kept_paths(root / answers_file, settled.kept)
    changes.apply(root, writes)

    merged = [change.path for change in edits]
    conflicts = [f"{path}: {why}" for path, why in sorted(settled.conflicts.items())] + shared.conflicts
    conflicts += _users_of_moved_markers(root, begun.markers_package, settled)
    notes = [_record_debt(root, settled, jvm=context["jvm"])]
    notes += advice_on_ignored(root)
    notes += advice_on_their_tools(root, context)
    journal.end(root)
    if conflicts:
        notes.insert(0, "\n  ".join(["Conflicts to resolve before you commit:", *conflicts]))
    report = _report(settled, merged, begun.kept + settled.kept, context["_commit"])
    print("\n\n".join([report, *filter(None, notes)]))
    return CONFLICTS if conflicts else 0


def _users_of_moved_markers(root: Path, package: str, settled: Settled) -> list[str]:
    folder = f"/{package.replace('.', '/')}/"
    if any(folder in path for path in settled.files) or not any(folder in path for path in settled.removed):
        return []
    users = git.paths(root, "grep", "-lzF", f"import {package}.") or []
    sources = (path for path in users if path.endswith(SOURCE_SUFFIXES))
    return [f"{path}: imports markers from {package}, where they no longer are" for path in sources]


def _record_debt(root: Path, settled: Settled, *, jvm: bool) -> str:
    """What only the new rules find is old debt, not a reason to turn the build red."""
    findings = journal.findings_file(root)
    if findings.exists():
        arguments = ["baseline", "--adopt", str(findings)]
    elif jvm and not (root / layout.BASELINE).exists():
        arguments = ["baseline"]
    else:
        return ""
    later = f"`{shlex.join([layout.LAUNCHER, *arguments])}`, which records what new rules find in old code."
    if any(ownership.is_within(path, [layout.HOOKS]) for path in settled.conflicts):
        return f"Once they are resolved, run {later}"
    outcome = launcher.run(root, *arguments)
    if not outcome.ok:
        return f"{outcome.text}\nOnce that is mended, run {later}"
    findings.unlink(missing_ok=True)
    return outcome.text


def _report(settled: Settled, merged: list[str], kept: list[str], commit: str) -> str:
    groups = {
        "added": settled.added,
        "changed": settled.changed + merged,
        "removed": settled.removed,
        "kept yours": kept,
    }
    if not any(groups.values()):
        return f"The harness is at {commit}. None of its files changed."
    lines = [f"Updated the harness to {commit}."]
    for verb, paths in groups.items():
        lines += [f"  {verb:<12}{path}" for path in paths[:_LISTED]]
        if len(paths) > _LISTED:
            lines.append(f"  {verb:<12}{len(paths) - _LISTED} more")
    return "\n".join(lines)
