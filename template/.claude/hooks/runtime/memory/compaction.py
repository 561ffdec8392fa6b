"""Sets where Claude Code starts to compact, and works out where it will.

The project's shared settings would win over each teammate's own. So the two variables go into one person's
settings.local.json, and only while that person has chosen nothing. A running session rereads that file.
"""

import json
import re
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from runtime import git, layout
from runtime.files import read_verbatim, write_verbatim
from runtime.memory import client_settings
from runtime.memory.client_settings import WINDOW_SETTING
from runtime.workspace import Workspace

PERCENT = "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"
WINDOW = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
# Holds the window and the percentage as the harness wrote them. Any other value is the user's.
OURS = "CLAUDE_HARNESS_COMPACTION"

_OFF = ("DISABLE_AUTO_COMPACT", "DISABLE_COMPACT")
# With a window W, the client compacts at W - 33k, or at a percentage of W - 20k if that is less.
_RESERVED, _FOR_OUTPUT = 33_000, 20_000
_DEFAULT_WINDOW, _LARGEST_WINDOW = 400_000, 1_000_000


def synchronise(workspace: Workspace, *, at_startup: bool = True) -> bool:
    """Brings settings.local.json in line with the config. True if that changed it."""
    wanted, roots = _wanted(workspace, at_startup=at_startup), {workspace.home}
    # In a worktree, what the harness wrote in the main checkout would win.
    main = git.main_checkout(workspace.home)
    if OURS in _variables(client_settings.read(main / layout.LOCAL_SETTINGS) or {}):
        roots.add(main)
    changed = [_put(root, wanted) for root in roots]
    return any(changed)


def _wanted(workspace: Workspace, *, at_startup: bool) -> dict[str, str]:
    percent = workspace.config.memory.compact_at if workspace.config.hooks.get("watchdog", True) else 0
    chosen = _users_choices(workspace)
    if percent and not chosen:
        # A percentage alone is ignored on some models, and on others it comes later than the default.
        window = _FOR_OUTPUT + (_DEFAULT_WINDOW - _RESERVED) * 100 // percent
        window = min(max(window, _DEFAULT_WINDOW), _LARGEST_WINDOW)
        return {PERCENT: str(percent), WINDOW: str(window), OURS: f"{window} {percent}"}
    ours = workspace.env.get(OURS, "").split()
    if WINDOW in chosen or not ours or (len(ours) == 1 and at_startup):
        return {}
    # Without the variable, a running client falls back to the window that it started with, which was ours.
    # So until the next start it is given the one that it would have had.
    own = int(_window(chosen))
    return {WINDOW: str(own), OURS: str(own)}


def withdraw(root: Path) -> bool:
    """Takes the harness's values out of settings.local.json. True if it had any."""
    return _put(root, {})


def threshold(model_window: int, workspace: Workspace) -> int | None:
    """The token count at which this session will be compacted; None if it will not be."""
    # The hook's environment has the variables of every level.
    values = ChainMap(dict(workspace.env), *client_settings.levels(workspace))
    if values.get("autoCompactEnabled") is False or any(values.get(name) in ("1", "true") for name in _OFF):
        return None
    window, percent = min(model_window, _window(values)), _number(values.get(PERCENT)) or 100
    return int(min(window - _RESERVED, percent / 100 * (window - _FOR_OUTPUT)))


def _window(values: Mapping[str, Any]) -> float:
    """The window that the client works with, if the model's is no smaller."""
    automatic = _LARGEST_WINDOW if values.get(PERCENT) else _DEFAULT_WINDOW
    return _number(values.get(WINDOW)) or _number(values.get(WINDOW_SETTING)) or automatic


def _put(root: Path, wanted: dict[str, str]) -> bool:
    path = root / layout.LOCAL_SETTINGS
    settings = client_settings.read(path)
    # Claude Code reports a file that it cannot read, and its owner's text must not be written over.
    if settings is None or (old := _variables(settings)) == (new := _theirs(old) | wanted):
        return False
    if new or settings.keys() - {"env"}:
        write_verbatim(path, _with_variables(read_verbatim(path) if settings else "{}\n", wanted))
    else:
        path.unlink()
    return True


def _with_variables(text: str, wanted: dict[str, str]) -> str:
    from runtime import json_text

    settings = json.loads(text.removeprefix("\ufeff"))
    settings["env"] = _theirs(_variables(settings)) | wanted
    if not settings["env"]:
        del settings["env"]
    return json_text.rewrite(text, settings, {})


def _users_choices(workspace: Workspace) -> dict[str, Any]:
    """The two variables and the window setting, from every level at which the user has set one."""
    levels = [*client_settings.levels(workspace, (PERCENT, WINDOW, OURS)), {"env": workspace.env}]
    return {
        name: value
        for level in reversed(levels)
        for name, value in (level | _theirs(_variables(level))).items()
        if name in (PERCENT, WINDOW, WINDOW_SETTING) and value
    }


def _theirs(variables: Mapping[str, Any]) -> dict[str, Any]:
    ours = list(zip((WINDOW, PERCENT), str(variables.get(OURS, "")).split(), strict=False))
    return {name: value for name, value in variables.items() if name != OURS and (name, value) not in ours}


def _variables(settings: dict[str, Any]) -> dict[str, Any]:
    return dict(settings.get("env", {}))


def _number(value: object) -> float:
    return float(str(value)) if re.fullmatch(r"\d+(?:\.\d+)?", str(value)) else 0
