"""Reads Claude Code's own settings, at every level."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from runtime import git, layout, memory
from runtime.files import read_text
from runtime.workspace import Workspace

Settings = dict[str, Any]

WINDOW_SETTING = "autoCompactWindow"

_MANAGED = ("/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode")


def levels(workspace: Workspace, variables: Sequence[str] = ()) -> list[Settings]:
    """The one that wins comes first. The last has the numeric `variables` that the shell exported."""
    arguments, environment = _client_start(workspace.env)
    paths = [Path(folder, "managed-settings.json") for folder in _MANAGED if os.path.isabs(folder)]
    managed = list(filter(None, map(read, paths)))
    # In a worktree, the client also reads the main checkout's personal settings.
    paths = [root / layout.LOCAL_SETTINGS for root in (git.main_checkout(workspace.home), workspace.home)]
    paths += [workspace.home / layout.SETTINGS, memory.user_folder(workspace.env) / "settings.json"]
    found = (re.search(rf"\b({name})=(\d[\d.]*(?: \d+)?)", environment) for name in variables)
    exported = {"env": {match[1]: match[2] for match in found if match}}
    return [*managed, *_from_arguments(arguments, workspace.home), *filter(None, map(read, paths)), exported]


def read(path: Path) -> Settings | None:
    """None if the file is there and of no use."""
    try:
        return _parse(read_text(path).strip() or "{}")
    except OSError as error:
        return {} if isinstance(error, FileNotFoundError) else None


def _parse(text: str) -> Settings | None:
    try:
        settings = json.loads(text)
    except ValueError:
        return None
    return settings if isinstance(settings, dict) and isinstance(settings.get("env", {}), dict) else None


def _from_arguments(arguments: str, root: Path) -> Iterator[Settings]:
    if flag := re.search(r"[\0 ]--autocompact[\0 =](?:(\d+)(k?)|auto)", arguments):
        yield {WINDOW_SETTING: f"{flag[1]}{'000' * bool(flag[2])}" if flag[1] else "auto"}
    if flag := re.search(r"[\0 ]--settings[\0 =](?:(\{[^\0]*\})|([^\0]+?\.json))", arguments):
        yield (_parse(flag[1]) if flag[1] else read(root / flag[2])) or {}


def _client_start(env: Mapping[str, str]) -> tuple[str, str]:
    """The client's arguments and environment. In a hook's own, settings hide what the shell exported."""
    process = env.get("CLAUDE_PID", "")
    with suppress(OSError):
        if process.isdigit() and os.path.isdir("/proc/self"):
            return read_text(Path("/proc", process, "cmdline")), read_text(Path("/proc", process, "environ"))
        if process.isdigit() and os.name == "posix":
            from runtime import processes

            listing = processes.run(["ps", "eww", "-p", process], cwd=Path("/"), env=env, seconds=2).stdout
            return listing, listing
    return "", ""
