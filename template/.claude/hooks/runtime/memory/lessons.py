"""A file of lessons: one dated list item each, the newest last."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from runtime.files import write_verbatim
from runtime.memory import lock_on, markdown
from runtime.workspace import Workspace

LONGEST = 4_000

_HEADING = "# Lessons\n\n"
_DATE = re.compile(r"\d{4}-\d\d-\d\d:\s")


class Lesson(NamedTuple):
    entry: str  # as the file has it
    place: range

    @property
    def text(self) -> str:
        text = markdown.without_bullet(self.entry).replace("\r\n", "\n").replace("\n  ", "\n")
        return text[date.end() :] if (date := _DATE.match(text)) else text


def id_of(text: str) -> str:
    from hashlib import sha256

    return sha256(markdown.gist(text).encode(errors="replace")).hexdigest()[:8]


def read(path: Path) -> list[Lesson]:
    return _parse(markdown.to_edit(path))


def add(path: Path, text: str, workspace: Workspace) -> bool:
    """False if the file has that lesson already."""
    entry = f"- {time.strftime('%Y-%m-%d')}: " + re.sub(r"\n(?=.)", "\n  ", text) + "\n"
    gist = markdown.gist(text)
    with lock_on(path, workspace):
        old = markdown.to_edit(path)
        if any(markdown.gist(lesson.text) == gist for lesson in _parse(old)):
            return False
        write_verbatim(path, markdown.appended(old or _HEADING, entry))
    return True


def remove(path: Path, lesson_id: str, workspace: Workspace) -> bool:
    """False if the file has no such lesson. A file that only `add` ever wrote goes with its last one."""
    with lock_on(path, workspace):
        old = markdown.to_edit(path)
        doomed = {
            number for lesson in _parse(old) if id_of(lesson.text) == lesson_id for number in lesson.place
        }
        rest = "".join(line for number, line in enumerate(markdown.lines_of(old)) if number not in doomed)
        if doomed and rest == _HEADING:
            path.unlink()
        elif doomed:
            write_verbatim(path, rest)
    return bool(doomed)


def _parse(text: str) -> list[Lesson]:
    lines = markdown.lines_of(text)
    return [Lesson(markdown.text_at(lines, place), place) for place in markdown.entries(lines)]
