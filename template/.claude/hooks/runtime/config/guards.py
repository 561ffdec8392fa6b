"""Settings of the guards that run before an edit or a shell command."""

from typing import NamedTuple


class Protection(NamedTuple):
    paths: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()


class ForbiddenCommand(NamedTuple):
    command: str
    message: str
