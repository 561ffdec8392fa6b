"""Sets where Claude Code starts to compact, and works out where it will.

The project's shared settings would win over each teammate's own. So the two variables go into one person's
settings.local.json, and only while that person has chosen nothing. A running session rereads that file.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from runtime import layout, memory
from runtime.files import read_text, write_atomically
from runtime.workspace import Workspace

PERCENT = "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"
WINDOW = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
# Holds the two values as the harness wrote them. Any other value is the user's.
OURS = "CLAUDE_HARNESS_COMPACTION"

_WINDOW_SETTING = "autoCompactWindow"
_MANAGED = ("/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode")

# With a window W, the client compacts at W - 33k, or at a percentage of W - 20k if that is less.
_RESERVED, _FOR_OUTPUT = 33_000, 20_000
_DEFAULT_WINDOW, _LARGEST_WINDOW = 400_000, 1_000_000


def synchronise(workspace: Workspace, *, at_startup: bool = True) -> bool:
    """Brings settings.local.json in line with the config. True if that changed it."""
    percent = workspace.config.memory.compact_at if workspace.config.hooks.get("watchdog", True) else 0
    chosen = _users_choices(workspace)
    if percent and not chosen:
        # A percentage alone is ignored on some models, and on others it comes later than the default.
        window = _FOR_OUTPUT + (_DEFAULT_WINDOW - _RESERVED) * 100 // percent
        window = min(max(window, _DEFAULT_WINDOW), _LARGEST_WINDOW)
        return _put(workspace.home, {PERCENT: str(percent), WINDOW: str(window), OURS: f"{window} {percent}"})
    ours = workspace.env.get(OURS, "").split()
    if WINDOW in chosen or not ours or (len(ours) == 1 and at_startup):
        return withdraw(workspace.home)
    # Without the variable, a running client falls back to the window that it started with, which was ours.
    # So until the next start it is given the one that it would have had.
    own = int(_number(chosen.get(_WINDOW_SETTING))) or (
        _LARGEST_WINDOW if PERCENT in chosen else _DEFAULT_WINDOW
    )
    return _put(workspace.home, {WINDOW: str(own), OURS: str(own)})


def withdraw(root: Path) -> bool:
    """Takes the harness's values out of settings.local.json. True if it had any."""
    return _put(root, {})


def threshold(model_window: int, workspace: Workspace) -> int | None:
    """The token count at which this session will be compacted; None if it will not be."""
    env, settings = workspace.env, list(_settings(workspace))
    enabled = next((each["autoCompactEnabled"] for each in settings if "autoCompactEnabled" in each), True)
    if not enabled or any(
        env.get(name) in ("1", "true") for name in ("DISABLE_AUTO_COMPACT", "DISABLE_COMPACT")
    ):
        return None
    percent = _number(env.get(PERCENT))
    chosen = _number(env.get(WINDOW)) or next(
        filter(None, (_number(s.get(_WINDOW_SETTING)) for s in settings)), 0
    )
    window = min(model_window, chosen or (model_window if percent else _DEFAULT_WINDOW))
    return int(min(window - _RESERVED, (percent or 100) / 100 * (window - _FOR_OUTPUT)))


def _put(root: Path, wanted: dict[str, str]) -> bool:
    path = root / layout.LOCAL_SETTINGS
    settings = _read(path)
    # Claude Code reports a file that it cannot read, and its owner's text must not be written over.
    if settings is None or (old := _variables(settings)) == (new := _theirs(old) | wanted):
        return False
    settings["env"] = new
    if not new:
        del settings["env"]
    if settings:
        write_atomically(path, f"{json.dumps(settings, indent=2, ensure_ascii=False)}\n".encode())
    else:
        path.unlink()
    return True


def _users_choices(workspace: Workspace) -> dict[str, Any]:
    """The two variables and the window setting, from every level at which the user has set one."""
    arguments, exported = _client_start(workspace.env)
    levels = [*_from_arguments(arguments, workspace.home), *_settings(workspace)]
    levels += [{"env": exported}, {"env": workspace.env}]
    return {
        name: value
        for level in reversed(levels)
        for name, value in (level | _theirs(_variables(level))).items()
        if name in (PERCENT, WINDOW, _WINDOW_SETTING) and value
    }


def _from_arguments(arguments: str, root: Path) -> Iterator[dict[str, Any]]:
    if flag := re.search(r"[\0 ]--autocompact[\0 =](?:(\d+)(k?)|auto)", arguments):
        yield {_WINDOW_SETTING: f"{flag[1]}{'000' * bool(flag[2])}" if flag[1] else "auto"}
    if flag := re.search(r"[\0 ]--settings[\0 =](?:(\{[^\0]*\})|([^\0]+?\.json))", arguments):
        yield (_parse(flag[1]) if flag[1] else _read(root / flag[2])) or {}


def _client_start(env: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """The client's arguments, and those of the variables that its shell exported, which settings hide."""
    process, arguments, environment = env.get("CLAUDE_PID", ""), "", ""
    with suppress(OSError):
        if process.isdigit() and os.path.isdir("/proc/self"):
            arguments, environment = (
                read_text(Path("/proc", process, name)) for name in ("cmdline", "environ")
            )
        elif process.isdigit() and os.name == "posix":
            from runtime import processes

            listing = processes.run(["ps", "eww", "-p", process], cwd=Path("/"), env=env, seconds=2)
            arguments = environment = listing.stdout
    return arguments, dict(re.findall(rf"\b({PERCENT}|{WINDOW}|{OURS})=(\d[\d.]*(?: \d+)?)", environment))


def _theirs(variables: Mapping[str, Any]) -> dict[str, Any]:
    ours = dict(zip((WINDOW, PERCENT), str(variables.get(OURS, "")).split(), strict=False))
    return {name: value for name, value in variables.items() if name != OURS and ours.get(name) != value}


def _settings(workspace: Workspace) -> Iterator[dict[str, Any]]:
    """The one that wins comes first."""
    paths = [Path(folder, "managed-settings.json") for folder in _MANAGED if os.path.isabs(folder)]
    paths += [workspace.home / layout.LOCAL_SETTINGS, workspace.home / layout.SETTINGS]
    return filter(None, map(_read, [*paths, memory.user_folder(workspace.env) / "settings.json"]))


def _read(path: Path) -> dict[str, Any] | None:
    try:
        return _parse(read_text(path).strip() or "{}")
    except OSError as error:
        return {} if isinstance(error, FileNotFoundError) else None


def _parse(text: str) -> dict[str, Any] | None:
    try:
        settings = json.loads(text)
    except ValueError:
        return None
    return settings if isinstance(settings, dict) and isinstance(settings.get("env", {}), dict) else None


def _variables(settings: dict[str, Any]) -> dict[str, Any]:
    return dict(settings.get("env", {}))


def _number(value: object) -> float:
    return float(str(value)) if re.fullmatch(r"\d+(?:\.\d+)?", str(value)) else 0
