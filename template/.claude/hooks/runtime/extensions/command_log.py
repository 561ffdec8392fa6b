"""The log of shell commands: one JSON object a line, with secrets masked."""

import json
import os
import time
from contextlib import suppress

from runtime import layout, secrets
from runtime.events import Event
from runtime.files import write_atomically
from runtime.workspace import Workspace

FOLDER = f"{layout.MEMORY}/logs"
LONGEST_COMMAND = 10_000
LARGEST_LOG = 5_000_000


def append(event: Event, status: str, workspace: Workspace) -> None:
    log = workspace.home / FOLDER / "commands.log"
    # The folder ignores itself, whatever becomes of the project's .gitignore.
    if not (ignore := log.with_name(".gitignore")).exists():
        write_atomically(ignore, b"*\n")
    with suppress(FileNotFoundError):
        if log.stat().st_size > LARGEST_LOG:
            log.replace(log.with_suffix(".log.1"))
    command = secrets.mask(event.argument("command"))
    entry = {
        "time": time.strftime("%Y-%m-%dT%H:%M:%S%z"),
        "status": status,
        "command": command[:LONGEST_COMMAND] + ("[cut]" if len(command) > LONGEST_COMMAND else ""),
        "folder": workspace.relative(event.cwd) or str(event.cwd),
        "session": event.text("session_id"),
        "agent": event.text("agent_type"),
    }
    # One write in append mode, so that the lines of parallel hooks do not mix.
    with open(log, "ab", buffering=0, opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(f"{json.dumps(entry, ensure_ascii=False)}\n".encode(errors="replace"))
