"""What an edit or a shell command is about to do to files, in one form for the guards of memory."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from runtime.events import Event
from runtime.workspace import Workspace


class Write(NamedTuple):
    path: Path
    before: str
    after: str  # "" for a file that is removed
    is_exact: bool = True  # else `after` is only text that may end up in the file
    keeps_text: bool = False  # it appends


def of(event: Event, workspace: Workspace, matters: Callable[[Path], bool]) -> Iterator[Write]:
    if event.argument("command"):
        yield from _by_shell(event, workspace, matters)
    elif event.file and matters(event.file):
        from runtime.protection import edits

        yield Write(event.file, *edits.texts(event, event.file))


def _by_shell(event: Event, workspace: Workspace, matters: Callable[[Path], bool]) -> Iterator[Write]:
    from runtime.files import text_or_nothing
    from runtime.shell import script
    from runtime.shell.command import UNKNOWN

    for change in script.of(event, workspace).changes:
        if change.kind in ("restore", "disable") or not matters(change.path):
            continue
        before = text_or_nothing(change.path)
        text = (change.copy_of and text_or_nothing(change.copy_of)) or change.text
        if change.kind in ("remove", "move"):
            yield Write(change.path, before, "")
        elif change.kind == "edit" or UNKNOWN in text:
            possible = f"{text}\n{event.argument('command')}".replace(UNKNOWN, "$_")
            yield Write(change.path, before, possible, is_exact=False, keeps_text=change.kind == "append")
        else:
            yield Write(change.path, before, before + text if change.kind == "append" else text)
