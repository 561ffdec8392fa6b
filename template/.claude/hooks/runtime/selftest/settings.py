"""Reads Claude Code's settings as it does, and names the mistakes for which it drops a file or a hook."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from runtime import layout, memory
from runtime.files import NOT_UTF_8, read_text

_KINDS: dict[type, tuple[str, str]] = {
    dict: ("an object", "env hooks permissions statusLine enabledPlugins attribution sandbox"),
    list: (
        "a list",
        "permissions.allow permissions.ask permissions.deny permissions.additionalDirectories "
        "enabledMcpjsonServers disabledMcpjsonServers",
    ),
    str: ("a string", "model apiKeyHelper outputStyle language"),
    bool: (
        "true or false",
        "disableAllHooks includeCoAuthoredBy enableAllProjectMcpServers alwaysThinkingEnabled",
    ),
    int: ("a whole number", "cleanupPeriodDays"),
}
_MODES = ("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
_NEEDS = {"command": "command", "prompt": "prompt", "agent": "prompt", "http": "url", "mcp_tool": "tool"}
# A malformed hook of any other event is skipped alone.
_STRICT_EVENTS = ("PreToolUse", "PermissionRequest")
_MISSING: Any = object()


class Settings(NamedTuple):
    name: str
    values: dict[str, Any]  # empty if Claude Code would drop the file
    fault: str = ""


def load(root: Path, env: Mapping[str, str]) -> list[Settings]:
    """The user's, the project's and one person's. A later one wins."""
    user = memory.user_folder(env) / "settings.json"
    return [
        _read(str(user), user),
        *(_read(name, root / name) for name in (layout.SETTINGS, layout.LOCAL_SETTINGS)),
    ]


def entry_fault(group: Any) -> str:
    """What is wrong with one item in an event's list of hooks."""
    if not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
        return 'needs a "hooks" list'
    if not isinstance(group.get("matcher", ""), str):
        return 'needs its "matcher" as a string'
    for hook in group["hooks"]:
        needed = _NEEDS.get(str(hook.get("type"))) if isinstance(hook, dict) else None
        if not needed:
            return f'has a hook whose "type" is not one of {", ".join(_NEEDS)}'
        if not isinstance(hook.get(needed), str):
            return f'has a hook without "{needed}"'
        timeout = hook.get("timeout", 1)
        if type(timeout) not in (int, float) or timeout <= 0:
            return 'has a "timeout" that is not a number above 0'
    return ""


def entry_faults(event: str, groups: Any) -> Iterator[str]:
    if not isinstance(groups, list):
        yield f"hooks.{event} must be a list"
        return
    for number, group in enumerate(groups, 1):
        if fault := entry_fault(group):
            yield f"entry {number} of hooks.{event} {fault}"


def _read(name: str, path: Path) -> Settings:
    try:
        values = json.loads(read_text(path).rstrip() or "{}")
    except FileNotFoundError:
        return Settings(name, {})
    except OSError as error:
        return Settings(name, {}, f"it cannot be read ({error.strerror})")
    except json.JSONDecodeError as error:
        place = f"invalid JSON at line {error.lineno}, column {error.colno}"
        return Settings(name, {}, f"it {NOT_UTF_8}".rstrip(".") if "\0" in error.doc else place)
    fault = next(_faults(values), "") if isinstance(values, dict) else "it must hold a JSON object"
    return Settings(name, {} if fault else values, fault)


def _faults(values: dict[str, Any]) -> Iterator[str]:
    for kind, (wording, keys) in _KINDS.items():
        for key in keys.split():
            if (value := _at(values, key)) is not _MISSING and type(value) is not kind:
                yield f"{key} must be {wording}"
    if _at(values, "permissions.defaultMode") not in (_MISSING, *_MODES):
        yield f"permissions.defaultMode must be one of {', '.join(_MODES)}"
    if values.get("cleanupPeriodDays", 1) < 1:
        yield "cleanupPeriodDays must be 1 or more"
    for event in _STRICT_EVENTS:
        yield from entry_faults(event, values.get("hooks", {}).get(event, []))


def _at(value: Any, key: str) -> Any:
    for part in key.split("."):
        value = value.get(part, _MISSING) if isinstance(value, dict) else _MISSING
    return value
