"""Asks the questions and has Copier render the template, away from the project."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import copier

from runtime import layout
from runtime.errors import HarnessError
from runtime.files import read_text
from scaffolder import BUNDLE, answers, vendored
from scaffolder.answers import Answers
from scaffolder.changes import Change
from scaffolder.copier_errors import explained
from scaffolder.detect.result import Detection
from scaffolder.install import proposals


class Staged(NamedTuple):
    files: list[Change]
    answers_text: str


def stage(root: Path, detection: Detection, given: Answers, *, defaults: bool) -> Staged:
    answers.check_names(given)
    if not defaults and not sys.stdin.isatty():
        raise HarnessError("the questions need a terminal. Pass --defaults to take what was detected.")
    template = BUNDLE / "template"
    # Copier leaves the runtime out, but would still render each of its paths.
    runtime = template / vendored.RUNTIME

    def skipped(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name == "__pycache__" or Path(folder, name) == runtime]

    with tempfile.TemporaryDirectory() as folder, explained():
        source, output = Path(folder, "source"), Path(folder, "output")
        # Copier would clone a checkout, and render its last tag.
        shutil.copytree(template, source / "template", ignore=skipped)
        shutil.copy(BUNDLE / "copier.yml", source)
        copier.run_copy(
            str(source),
            output,
            given | {"harness_ready": True, "proposals": proposals.by_type(root, detection)},
            user_defaults={"project_type": proposals.default_type(detection)},
            defaults=defaults,
            quiet=True,
            skip_tasks=True,
        )
        answers_text = read_text(output / answers.DEFAULT_FILE)
        (output / answers.DEFAULT_FILE).unlink()
        return Staged(sorted([*_files(output), *vendored.files()]), answers_text)


def _files(base: Path) -> Iterator[Change]:
    for path in base.rglob("*"):
        name = path.relative_to(base).as_posix()
        if path.is_file():
            yield Change(
                name, path.read_bytes(), name == layout.LAUNCHER or bool(path.stat().st_mode & 0o100)
            )
