"""Remembers which changes to the guard the user approved.

A hook is never told the user's answer. But a call that was put to the user and then ran was approved, and so
is the content that it left behind.
"""

import os
import time
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from runtime.events import Decision, Event
from runtime.files import load_state, save_state
from runtime.workspace import Workspace

_MOST_LISTED = 3
_KEPT_SECONDS = 30 * 24 * 3600


def ask(workspace: Workspace, event: Event, what: Sequence[str], names: Iterable[str]) -> Decision:
    """Puts a call that changes these files or folders to the user."""
    _note_question(workspace, event, names)
    listed = "; ".join(what[:_MOST_LISTED]) + ("; and more" if len(what) > _MOST_LISTED else "")
    return Decision(
        ask=f"This {listed}. That can weaken the checks on the agent's work, so the user decides."
    )


def _note_question(workspace: Workspace, event: Event, names: Iterable[str]) -> None:
    note = _note(workspace, event)
    try:
        save_state(note, {"names": sorted(names)})
        for old in note.parent.iterdir():
            if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
                old.unlink()
    except OSError:
        return  # The question matters more than its record: at worst the change is reported again.


def note_call_ran(event: Event, workspace: Workspace) -> None:
    note = _note(workspace, event)
    names = load_state(note).get("names")
    if names is None:
        return
    paths = (path for name in names for path in (workspace.root / name, *(workspace.root / name).rglob("*")))
    files = {path.relative_to(workspace.root).as_posix(): _digest(path) for path in paths}
    save_state(note.with_suffix(".approved"), files)
    note.unlink(missing_ok=True)


def is_approved(workspace: Workspace, name: str) -> bool:
    """Whether the file is just as an approved call left it. That may be deleted."""
    digest = _digest(workspace.root / name)
    for record in (workspace.cache / "approvals").glob("*.approved"):
        files = load_state(record)
        if files.get(name, "") == digest and any(f"{name}/".startswith(f"{known}/") for known in files):
            return True
    return False


def _note(workspace: Workspace, event: Event) -> Path:
    call = event.text("tool_use_id") or event.argument("command") or event.argument("file_path")
    return workspace.cache / "approvals" / f"{zlib.crc32(ascii(call).encode()):08x}.asked"


def _digest(path: Path) -> str:
    from hashlib import sha256

    return sha256(path.read_bytes()).hexdigest() if os.path.isfile(path) else ""
