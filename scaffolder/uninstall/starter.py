"""A starter project is the team's as soon as they work on it. Until then it goes with the harness."""

from dataclasses import replace
from pathlib import Path

from runtime import scope
from scaffolder import merge, starter
from scaffolder.answers import Answers
from scaffolder.rendering import context_of
from scaffolder.starter.wrapper import FILES as WRAPPER_FILES
from scaffolder.state import State, digest

_WRAPPER_FOLDERS = ("gradle", ".mvn")


def claimed_if_untouched(root: Path, recorded: State, answers: Answers) -> State:
    """The state with the starter's files listed as ours, if they are as they were written."""
    written = starter.files(context_of(answers))
    if not all((root / path).is_file() for path in written):
        return recorded
    builds = {path: record for path, record in recorded.shared.items() if path in written}
    contents = {path: (root / path).read_bytes() for path in written}
    contents |= {change.path: change.content or b"" for change in merge.undo(root, builds)}
    edited = any(digest(contents[path]) != digest(text.encode()) for path, text in written.items())
    if edited or set(scope.walk(root, "src")) - {*written, *recorded.files}:
        return recorded
    wrapper = (path.relative_to(root).as_posix() for pattern in WRAPPER_FILES for path in root.glob(pattern))
    return replace(
        recorded,
        seeded=recorded.seeded | {path: digest((root / path).read_bytes()) for path in (*written, *wrapper)},
        shared={path: record for path, record in recorded.shared.items() if path not in builds},
        folders=[*recorded.folders, *_WRAPPER_FOLDERS],
        starter=False,
    )
