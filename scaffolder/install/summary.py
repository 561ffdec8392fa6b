"""What a person is told about an installation."""

import json
import textwrap
from pathlib import Path

from runtime import git, layout
from runtime.files import read_text
from scaffolder import answers
from scaffolder.detect.result import Detection
from scaffolder.ignored import advice_on_ignored
from scaffolder.install.plan import Plan
from scaffolder.origin import Origin


def dry_run(root: Path, plan: Plan, detection: Detection) -> str:
    lines = _project(plan, detection)
    for change in (*plan.changes, plan.answers_file):
        verb = "merge" if change.path in plan.merged else "create" if change.content is not None else "remove"
        lines.append(f"  {verb:<8}{change.path}")
    lines += [f"  {'keep':<8}{path}" for path in plan.kept]
    if plan.records_debt:
        lines.append(f"  {'record':<8}{layout.BASELINE}")
    lines += [plan.note] if plan.note else []
    return "\n".join([*lines, f"Dry run: nothing was written to {root}."])


def installed(root: Path, plan: Plan, detection: Detection, origin: Origin, notes: list[str]) -> str:
    paths = [change.path for change in (*plan.changes, plan.answers_file) if change.content is not None]
    lines = [f"Installed the harness in {root}", *_project(plan, detection)]
    lines += _row("Written", _by_folder([path for path in paths if path not in plan.merged]))
    lines += _row("Merged into", ", ".join(plan.merged))
    lines += _row("Kept yours", ", ".join(plan.kept))
    for note in filter(None, notes + _notes(root, origin)):
        lines += ["", note]
    update = answers.update_command(plan.answers_file.path)
    lines += ["", "Next: review and commit these files, then start `claude` in this folder."]
    return "\n".join([*lines, f"Later: `{update}` or `scaffolder update` brings new versions."])


def _project(plan: Plan, detection: Detection) -> list[str]:
    context = plan.context
    update = answers.update_command(plan.answers_file.path)
    stack = f" ({', '.join(context['stack'])})" if context["stack"] else ""
    return [
        *_row("Project", context["project_type"] + stack),
        *_row("Not read", " ".join(detection.notes)),
        *_row("Base package", context["base_package"]),
        *_row("Verify", context["verify"] or f"not found. Commit, then run: {update} -d verify='...'"),
        *_row("Not verified", _unverified(detection) if context["verify"] == detection.verify else ""),
        *_row("ArchUnit", context["archunit_command"]),
        *_row("Hooks only", _other_builds(detection) if context["jvm"] else ""),
    ]


def _unverified(detection: Detection) -> str:
    """The parts that a verify command for the others leaves out."""
    parts = [part for part in detection.parts if detection.verify and not part.verify]
    return ", ".join(f"{part.folder or '.'} ({part.stack[0].name})" for part in parts)


def _other_builds(detection: Detection) -> str:
    others = [part.folder or "." for part in detection.parts if part.jvm][1:]
    return f"{', '.join(others)}: markers and ArchUnit go into one build" if others else ""


def _row(label: str, text: str) -> list[str]:
    return textwrap.wrap(
        text,
        width=110,
        initial_indent=f"  {label:<14}",
        subsequent_indent=" " * 16,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _by_folder(paths: list[str]) -> str:
    def group(path: str) -> str:
        parts = path.split("/")
        return path if len(parts) < 3 else "/".join(parts[: 2 if parts[0] == ".claude" else -1]) + "/"

    return ", ".join(sorted(set(map(group, paths))))


def _notes(root: Path, origin: Origin) -> list[str]:
    notes = advice_on_ignored(root)
    if not git.top_level(root):
        notes.append("This folder is not in a git repository. Updates need one: run `git init`.")
    if json.loads(read_text(root / layout.SETTINGS)).get("disableAllHooks"):
        notes.append(f"The harness is off until you remove disableAllHooks from {layout.SETTINGS}.")
    if origin.uncommitted:
        notes.append("The template has uncommitted changes. Updates will take them for edits of yours.")
    return notes
