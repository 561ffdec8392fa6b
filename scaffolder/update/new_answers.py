"""The answers that an update ends with, known and checked before Copier writes anything."""

import shutil
import tempfile
from pathlib import Path

import copier

from runtime.files import read_text
from scaffolder import BUNDLE, answers
from scaffolder.answers import Answers
from scaffolder.copier_errors import explained
from scaffolder.detect import detect
from scaffolder.install import staging

_TEMPLATE_OF_ANSWERS = "template/{{ _copier_conf.answers_file }}.jinja"


def detected_for_new_type(root: Path, stored: Answers, given: Answers) -> Answers:
    """What an install as the new `project_type` would store, for the answers that were never changed."""
    if given.get("project_type", stored["project_type"]) == stored["project_type"]:
        return {}
    detection = detect(root)
    old, new = (
        answers.parse(staging.stage(root, detection, each, defaults=True).answers_text)
        for each in ({"project_type": stored["project_type"]}, given)
    )
    return {
        key: value
        for key, value in new.items()
        if not key.startswith("_") and (key in ("stack", "commands") or stored.get(key) == old.get(key))
    }


def resolved(stored: Answers, given: Answers) -> Answers:
    """Copier itself reads and validates `given` here, where a refusal is not shown as a traceback."""
    with tempfile.TemporaryDirectory() as folder, explained():
        source, result = Path(folder, "source"), Path(folder, "output", answers.DEFAULT_FILE)
        (source / "template").mkdir(parents=True)
        for name in ("copier.yml", _TEMPLATE_OF_ANSWERS):
            shutil.copy(BUNDLE / name, source / name)
        result.parent.mkdir()
        result.write_bytes(answers.dumped(stored))
        # Without it, the template would take this for the first pass of an install.
        data = given | {"harness_ready": True}
        copier.run_copy(
            str(source), result.parent, data, defaults=True, overwrite=True, quiet=True, skip_tasks=True
        )
        return answers.parse(read_text(result))
