"""Asks the questions and has Copier render the template, away from the project."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import copier

from runtime import layout
from runtime.errors import HarnessError
from scaffolder import BUNDLE, answers
from scaffolder.answers import Answers
from scaffolder.changes import Change
from scaffolder.copier_errors import explained
from scaffolder.detect.result import Detection
from scaffolder.install import proposals


class Staged(NamedTuple):
    files: list[Change]
    answers_text: str


def stage(detection: Detection, given: Answers, *, defaults: bool) -> Staged:
    answers.check_names(given)
    if not defaults and not sys.stdin.isatty():
        raise HarnessError("the questions need a terminal. Pass --defaults to take what was detected.")
    with tempfile.TemporaryDirectory() as folder, explained():
        source, output = Path(folder, "source"), Path(folder, "output")
        # Copier would clone a checkout, and render its last tag.
        shutil.copytree(
            BUNDLE / "template", source / "template", ignore=shutil.ignore_patterns("__pycache__")
        )
        shutil.copy(BUNDLE / "copier.yml", source)
        copier.run_copy(
            str(source),
            output,
            given | {"harness_ready": True, "proposals": proposals.by_type(detection)},
            user_defaults={"project_type": proposals.default_type(detection)},
            defaults=defaults,
            quiet=True,
            skip_tasks=True,
        )
        names = sorted(path.relative_to(output).as_posix() for path in output.rglob("*") if path.is_file())
        names.remove(answers.DEFAULT_FILE)
        files = [Change(name, (output / name).read_bytes(), _is_executable(output, name)) for name in names]
        return Staged(files, (output / answers.DEFAULT_FILE).read_text(encoding="utf-8"))


def _is_executable(output: Path, name: str) -> bool:
    return name == layout.LAUNCHER or bool(os.stat(output / name).st_mode & 0o100)
