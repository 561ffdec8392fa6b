"""What an installation writes into a Java or Kotlin project besides the template's files."""

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from runtime.scope import Scope, project_files
from scaffolder import answers, changes, starter
from scaffolder.answers import Answers
from scaffolder.archunit import snapshot, wiring
from scaffolder.changes import Change
from scaffolder.detect import detect
from scaffolder.detect.result import Detection, build_of
from scaffolder.merger import Record


class Additions(NamedTuple):
    changes: list[Change]
    records: dict[str, Record]  # of the edits to the build
    seeds: list[Change]
    note: str = ""


def rules_apply(root: Path, context: Answers) -> bool:
    """The DDD rules also run on whatever Java or Kotlin a project of the type `other` holds."""
    if context["project_type"] == "other":
        return any(map(Scope(root).is_production, project_files(root)))
    return bool(context["jvm"])


def additions(
    root: Path, detection: Detection, context: Answers, records: dict[str, Record], answers_name: str
) -> Additions:
    """`records` are those of an earlier run that was killed, perhaps between two build files."""
    if context["starter"]:
        return _starter(root, context)
    if not context["jvm"]:
        return Additions([], {}, [])
    build = build_of(detection)
    wired = wiring.wire(root, build, context, records)
    if context["archunit"]:
        return Additions(*wired, snapshot.of_sources(root))
    return Additions(*wired, [], wiring.advice(root, build, context, answers.update_command(answers_name)))


def _starter(root: Path, context: Answers) -> Additions:
    files = {path: Change(path, text.encode()) for path, text in starter.files(context).items()}
    wired = wiring.Wiring([], {})
    if context["archunit"]:
        # Its build is edited like any other, so that the edit can be undone like any other.
        with tempfile.TemporaryDirectory() as folder:
            changes.apply(Path(folder), files.values())
            wired = wiring.wire(Path(folder), detect(Path(folder)).jvm, context, {})
    files |= {change.path: change for change in wired.changes}
    return Additions(
        [file for path, file in files.items() if not os.path.lexists(root / path)], wired.records, []
    )
