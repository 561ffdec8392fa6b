"""What an editing tool is about to do."""

import os
from pathlib import Path

from runtime.events import Event
from runtime.files import text_or_nothing
from runtime.workspace import Workspace

_LARGEST_FILE = 10_000_000


def names_of(workspace: Workspace, path: Path, *, through_link: bool = True) -> list[str]:
    """Every name that a file has in the project: a symlink is both itself and what it leads to."""
    prefix = os.path.join(workspace.root, "")
    spellings = [str(path), os.path.join(os.path.realpath(path.parent), path.name)]
    is_link = os.path.islink(path)
    # On Windows, the real path also has the letter case that the file has on the disk.
    if (is_link and through_link) or (not is_link and os.name == "nt"):
        spellings.append(os.path.realpath(path))
    folded = os.path.normcase(prefix)
    inside = (name[len(prefix) :] for name in spellings if os.path.normcase(name).startswith(folded))
    return list(dict.fromkeys(name.replace(os.sep, "/") for name in inside))


def texts(event: Event, path: Path) -> tuple[str, str]:
    """The file as it is, and as the call would leave it."""
    before = after = text_or_nothing(path, _LARGEST_FILE)
    if event.tool == "Write":
        return before, event.argument("content").replace("\r\n", "\n")
    given = event.payload["tool_input"]
    several = given.get("edits")
    for edit in several if isinstance(several, list) else [given]:
        if isinstance(edit, dict):
            old, new = (str(edit.get(key, "")).replace("\r\n", "\n") for key in ("old_string", "new_string"))
            # The client forgives some differences in the old text, so a miss here may still be an edit.
            found = old and old in after
            after = (
                after.replace(old, new, -1 if edit.get("replace_all") else 1) if found else f"{after}\n{new}"
            )
    return before, after
