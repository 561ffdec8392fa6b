"""What the step before an update leaves for the step after it, in the git directory."""

import json
import os
import zlib
from pathlib import Path
from typing import NamedTuple

from runtime import git
from runtime.errors import HarnessError
from runtime.files import read_text, write_atomically

NO_REPOSITORY = "updates need git. Run `git init`, commit the project and try again."
# Copier refuses a dirty tree before any code of ours runs, so this is how `git status` says why it is dirty.
NOTE = "UNFINISHED-HARNESS-UPDATE.txt"
_ADVICE = """\
An update of the harness is running, or was interrupted. Do not commit: your own edits to the harness's
files may be missing from them now. They are safe in the last commit.

To start again, run `scaffolder update`, or `git stash --include-untracked` and then `copier update --trust`.
"""


class Journal(NamedTuple):
    head: str
    answers_file: str
    kept: list[str]  # theirs, at paths that the template has only now
    edited: list[str]  # files of ours that they had changed
    deleted: list[str]
    rendered: list[str]  # the template's files, in the old version and the new
    adopted: list[str]  # our own files, unedited, at paths that the state does not list
    markers_package: str  # before the update
    shared: list[str]  # their files that held something of ours before it


def head_of(root: Path) -> str:
    return git.text(root, "rev-parse", "HEAD")


def uncommitted(root: Path) -> list[str]:
    tracked = git.paths(root, "diff", "-z", "--name-only", "--no-renames", "--relative", "HEAD") or []
    untracked = git.paths(root, "ls-files", "-z", "--others", "--exclude-standard") or []
    return tracked + untracked


def findings_file(root: Path) -> Path:
    """What the rules found before the update."""
    return _folder(root) / "findings"


def begin(root: Path, journal: Journal) -> None:
    write_atomically(_folder(root) / "journal.json", json.dumps(journal._asdict()).encode())
    write_atomically(root / NOTE, _ADVICE.encode())


def unfinished(root: Path) -> Journal | None:
    path = _folder(root) / "journal.json"
    return Journal(**json.loads(read_text(path))) if path.exists() else None


def end(root: Path) -> None:
    (_folder(root) / "journal.json").unlink()
    (root / NOTE).unlink(missing_ok=True)


def _folder(root: Path) -> Path:
    if not (top := git.top_level(root)):
        raise HarnessError(NO_REPOSITORY)
    # One repository may hold several projects.
    project = zlib.crc32(os.fsencode(root.relative_to(top)))
    return git.directory(top) / "harness-update" / f"{project:08x}"
