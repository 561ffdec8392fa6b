"""When each agent used a tool that can write, which tells its changes from a person's or another agent's."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from runtime import session
from runtime.events import Event
from runtime.workspace import Workspace

MAIN_AGENT = "main"
FINISHED_SUBAGENT = "finished"
OUTSIDER = "outsider"  # a person, or another session
# Between the end of a command and the moment its hook reads the clock.
_HOOK_DELAY_SECONDS = 2


class Call(NamedTuple):
    agent: str
    root: str  # the checkout that it was made in
    name: str  # the file that was edited; "" for a command, which may have written any
    start: float
    end: float


def agent_of(event: Event) -> str:
    return event.text("agent_id") or MAIN_AGENT


def record(event: Event, workspace: Workspace) -> None:
    name = workspace.relative(event.file) if event.file else ""
    if name is None:
        return
    end, duration = time.time(), event.payload.get("duration_ms")
    start = end - duration / 1000 - _HOOK_DELAY_SECONDS if isinstance(duration, int | float) else 0
    log = session.folder(event, workspace) / "activity"
    # Without the record a change is still checked, only not traced to its agent.
    with suppress(OSError):
        if not os.path.exists(log):
            log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("ab", buffering=0) as file:
            call = Call(agent_of(event), str(workspace.root), name, start, end)
            file.write(f"{json.dumps(call)}\n".encode())


def read(folder: Path) -> list[Call]:
    calls = []
    with suppress(FileNotFoundError):
        for line in (folder / "activity").read_bytes().splitlines():
            with suppress(ValueError, TypeError):
                calls.append(Call(*json.loads(line)))
    return calls


def clear(folder: Path) -> None:
    (folder / "activity").unlink(missing_ok=True)


def edits_of_other_sessions(folder: Path, since: float) -> list[Call]:
    edits = []
    for log in folder.parent.glob("*/activity"):
        with suppress(OSError):
            if log.parent != folder and log.stat().st_mtime >= since:
                edits += [call for call in read(log.parent) if call.name and call.end >= since]
    return edits


def author(root: Path, name: str, calls: list[Call], elsewhere: list[Call]) -> str:
    """The agent whose call ended first after the file last changed, or "" if no call fits.

    A file that an agent edited stays its own when a formatter or an editor saves it again.
    """
    changed, file = changed_at(root / name), (name, str(root))
    edits = [call for call in calls if (call.name, call.root) == file]
    theirs = (call for call in elsewhere if (call.name, call.root) == file)
    if not edits and any(call.start <= changed <= call.end for call in theirs):
        return OUTSIDER
    commands = (call for call in calls if not call.name)
    fitting = [call for call in (*edits, *commands) if call.start <= changed <= call.end]
    if fitting:
        return min(fitting, key=lambda call: call.end).agent
    return edits[-1].agent if edits else ""


def changed_at(path: Path) -> float:
    """For a deleted file, the time of the nearest folder that is left."""
    status = os.lstat(next(place for place in (path, *path.parents) if os.path.lexists(place)))
    return status.st_mtime if os.name == "nt" else status.st_ctime
