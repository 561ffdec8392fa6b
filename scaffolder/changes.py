"""A set of writes that is worked out and checked in full before the first is made."""

import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from runtime.errors import HarnessError
from runtime.files import write_atomically


class Change(NamedTuple):
    path: str
    content: bytes | None  # None removes the file
    executable: bool = False

    @classmethod
    def verbatim(cls, path: str, text: str) -> Self:
        """For text that was read with `read_verbatim`."""
        return cls(path, text.encode("utf-8", "surrogateescape"))

    @property
    def text(self) -> str:
        """To look at. Empty for a removal."""
        return (self.content or b"").decode(errors="replace")


@contextmanager
def planning() -> Iterator[None]:
    """Around the work that comes before the first write."""
    try:
        yield
    except HarnessError as error:
        raise HarnessError(f"{error}\nNo files were changed.") from None


@contextmanager
def resumable() -> Iterator[None]:
    """Around writes in an order that a second run can finish."""
    try:
        yield
    except OSError as error:
        raise HarnessError(f"{error}\nNothing of yours was lost. Run the command again to finish.") from None


def check_writable(root: Path, paths: Iterable[str]) -> None:
    for path in paths:
        target = Path(os.path.realpath(root / path))
        if not target.is_relative_to(root):
            raise HarnessError(f"{path} leads out of the project through a symbolic link, to {target}.")
        if target.is_dir():
            raise HarnessError(f"{path} is a folder, and the harness needs a file there.")
        folder = next(parent for parent in target.parents if parent.exists())
        if not folder.is_dir():
            raise HarnessError(f"{folder} is a file, and {path} needs a folder there.")
        if not os.access(folder, os.W_OK):
            raise HarnessError(f"{path} cannot be written: {folder} is read-only.")


def new_folders(root: Path, paths: Iterable[str]) -> set[str]:
    """The outermost folders that writing `paths` would make."""
    chains = (reversed(Path(path).parents[:-1]) for path in paths)
    missing = (next((part for part in chain if not (root / part).exists()), None) for chain in chains)
    return {folder.as_posix() for folder in missing if folder}


def apply(root: Path, changes: Iterable[Change]) -> None:
    for path, content, executable in changes:
        target = Path(os.path.realpath(root / path))
        remove_drafts(target)
        if content is None:
            target.unlink(missing_ok=True)
        elif not target.exists() or target.read_bytes() != content:
            write_atomically(target, content)
        if executable:
            mode = target.stat().st_mode
            target.chmod(mode | (mode & 0o444) >> 2)


def remove_drafts(target: Path) -> None:
    """What a run that was killed while it wrote this file has left."""
    for draft in target.parent.glob(f".{glob.escape(target.name)}.[0-9]*.tmp"):
        draft.unlink()
