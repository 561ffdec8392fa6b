"""Which of the harness's commands Claude Code would run for an event."""

import re
from typing import Any, NamedTuple

from runtime import layout
from runtime.selftest.settings import Settings, entry_fault

_DEFAULT_SECONDS = 600


class Hook(NamedTuple):
    command: list[str]
    seconds: float


class Wiring(NamedTuple):
    files: list[Settings]

    @property
    def disabled_by(self) -> str:
        choices = (each for each in reversed(self.files) if "disableAllHooks" in each.values)
        chosen = next(choices, None)
        return chosen.name if chosen and chosen.values["disableAllHooks"] else ""

    @property
    def env(self) -> dict[str, str]:
        return {key: str(value) for each in self.files for key, value in each.values.get("env", {}).items()}

    def hooks(self, event: str, subject: str | None = None) -> list[Hook]:
        """Ours alone: the team's hooks must not see made-up events. `subject` is what a matcher tests."""
        # The user's own settings may wire another copy of the harness, which teammates do not have.
        listed = (each.values.get("hooks", {}).get(event) for each in self.files[1:])
        groups = [group for groups in listed if isinstance(groups, list) for group in groups]
        return [
            _hook(hook)
            for group in groups
            if not entry_fault(group) and (subject is None or _matches(group.get("matcher", ""), subject))
            for hook in group["hooks"]
            if _guards(hook)
        ]


def _guards(hook: dict[str, Any]) -> bool:
    """One in the background cannot refuse anything, and one with `if` misses calls."""
    is_ours = hook["type"] == "command" and layout.LAUNCHER in f"{hook['command']} {hook.get('args')}"
    return is_ours and not any(hook.get(key) for key in ("async", "asyncRewake", "if"))


def _hook(hook: dict[str, Any]) -> Hook:
    arguments = hook.get("args")
    is_direct = isinstance(arguments, list)
    command = [hook["command"], *map(str, hook["args"])] if is_direct else ["sh", "-c", hook["command"]]
    return Hook(command, hook.get("timeout", _DEFAULT_SECONDS))


def _matches(matcher: str, subject: str) -> bool:
    if matcher in ("", "*"):
        return True
    if re.fullmatch(r"[\w|, -]+", matcher):
        return subject in map(str.strip, re.split("[|,]", matcher))
    try:
        return bool(re.search(matcher, subject))
    except re.error:
        return False
