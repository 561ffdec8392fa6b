"""What `scaffolder github watch` and the session-start hook leave for each other in the user's cache."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from runtime.files import load_state, save_state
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
    save_state(_file(workspace, type(value)), value._asdict())


def load(workspace: Workspace, kind: type[Saved]) -> Saved:
    try:
        return kind(**load_state(_file(workspace, kind)))
    except TypeError:
        return kind()


def _file(workspace: Workspace, kind: type) -> Path:
    return folder(workspace) / f"{kind.__name__.lower()}.json"
