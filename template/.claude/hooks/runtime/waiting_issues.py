"""What `scaffolder github watch` and the session-start hook leave for each other in the user's cache."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from runtime.files import read_text, write_atomically
from runtime.workspace import Workspace


class Watcher(NamedTuple):
    """Kept outside the repository, so that no commit can start unattended runs on someone's machine."""

    command: Sequence[str] = ()  # starts the scaffolder
    unattended: bool = False


class Look(NamedTuple):
    """The outcome of the last look at GitHub."""

    numbers: Sequence[int] = ()
    error: str = ""


Saved = TypeVar("Saved", Watcher, Look)


def folder(workspace: Workspace) -> Path:
    return workspace.cache / "github"


def save(workspace: Workspace, value: Watcher | Look) -> None:
    write_atomically(_file(workspace, type(value)), json.dumps(value._asdict()).encode())


def load(workspace: Workspace, kind: type[Saved]) -> Saved:
    try:
        return kind(**json.loads(read_text(_file(workspace, kind))))
    except (OSError, ValueError, TypeError):
        return kind()


def _file(workspace: Workspace, kind: type) -> Path:
    return folder(workspace) / f"{kind.__name__.lower()}.json"
