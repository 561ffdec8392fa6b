"""One change that a command would make to one file."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from runtime.shell.budget import Budget
from runtime.shell.command import UNKNOWN, Command

Kind = Literal["write", "append", "edit", "remove", "move", "restore", "disable"]


class Change(NamedTuple):
    """`edit` is in place, `restore` is from a commit other than HEAD, `disable` takes permissions away."""

    by: Command
    kind: Kind
    path: Path
    word: str  # the path as it was given
    recursive: bool = False
    text: str = UNKNOWN  # what is written, or an edit's script; parts of it may be UNKNOWN
    copy_of: Path | None = None
    sought: str = ""  # a regular expression: an edit leaves alone a file in which it finds nothing


Changer = Callable[[Command, Budget], Iterator[Change]]


def each(
    kind: Kind, command: Command, words: Iterable[str], *, recursive: bool = False, text: str = UNKNOWN
) -> Iterator[Change]:
    for word in words:
        if path := command.path(word):
            yield Change(command, kind, path, word, recursive, text)
