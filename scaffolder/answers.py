"""The answers file, and the questions of copier.yml."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml

from runtime.config.schema import unknown
from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8, read_text, write_atomically
from scaffolder import BUNDLE

Answers = dict[str, Any]

DEFAULT_FILE = ".copier-answers.yml"
SECOND_FILE = ".copier-answers.harness.yml"
_SIGNATURE = "harness_ready"


def find(root: Path) -> str | None:
    """The name of the harness's answers file, if it is installed. Other templates may have one too."""
    ours = (path.name for path in sorted(root.glob(".*.y*ml")) if _is_ours(path))
    return next(ours, None)


def _is_ours(path: Path) -> bool:
    """Also one that is full of NULs: `load` refuses it, and no second harness is installed beside it."""
    return path.is_file() and f"\n{_SIGNATURE}:" in read_text(path).replace("\0", "")


def load(path: Path) -> Answers:
    try:
        return parse(read_text(path))
    except yaml.reader.ReaderError:
        raise HarnessError(f"{path.name} {NOT_UTF_8}") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise HarnessError(f"{path.name}: invalid YAML at line {line}. Restore it from git.") from None


def parse(text: str) -> Answers:
    answers: Answers = yaml.safe_load(text)
    return answers


def amend(text: str, **changes: object) -> bytes:
    """An answers file with other values, laid out as the template lays it out."""
    heading = "\n".join(takewhile(lambda line: line.startswith("#"), text.split("\n")))
    return f"{heading}\n{yaml.safe_dump(parse(text) | changes, allow_unicode=True)}".encode()


def dumped(stored: Answers) -> bytes:
    return yaml.safe_dump(stored, allow_unicode=True).encode()


def change(path: Path, changes: Answers) -> None:
    if changes:
        write_atomically(path, amend(read_text(path), **changes))


def add_kept_paths(path: Path, paths: list[str]) -> None:
    if paths:
        change(path, {"kept_paths": sorted({*load(path)["kept_paths"], *paths})})


def update_command(answers_file: str) -> str:
    return "copier update --trust" + ("" if answers_file == DEFAULT_FILE else f" -a {answers_file}")


@cache
def questions() -> dict[str, dict[str, Any]]:
    template = yaml.safe_load(read_text(BUNDLE / "copier.yml"))
    return {name: question for name, question in template.items() if not name.startswith("_")}


def from_pairs(pairs: Sequence[str]) -> Answers:
    """Reads the `-d KEY=VALUE` options."""
    if bad := [pair for pair in pairs if "=" not in pair]:
        raise HarnessError(f"-d takes KEY=VALUE, not {bad[0]!r}.")
    return dict(pair.split("=", 1) for pair in pairs)


def check_names(given: Answers) -> None:
    known = [name for name, question in questions().items() if question.get("when", True)]
    if wrong := sorted(given.keys() - set(known)):
        raise HarnessError(unknown("answer", wrong[0], known))
