"""What a handler is given, and what it answers."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from runtime import windows

AROUND_TOOL = ("PreToolUse", "PostToolUse", "PostToolUseFailure")


class Event(NamedTuple):
    """One hook call. Claude Code may leave any field out, so each has an empty value."""

    name: str
    cwd: Path
    payload: Mapping[str, Any]

    def text(self, field: str) -> str:
        """A text field of the payload, such as `session_id` or `agent_type`."""
        return text_in(self.payload, field)

    def argument(self, field: str) -> str:
        """A text field of the tool's input, such as `command` or `content`."""
        return text_in(self.payload.get("tool_input"), field)

    @property
    def tool(self) -> str:
        return self.text("tool_name")

    @property
    def file(self) -> Path | None:
        """The file that an editing tool writes: absolute, with symlinks left as they are."""
        name = self.argument("file_path") or self.argument("notebook_path")
        return Path(os.path.normpath(self.cwd / windows.native(name))) if name else None


class Decision(NamedTuple):
    block: str = ""  # refuses the tool call, or sends the agent back to work, with this reason
    ask: str = ""  # before a tool call: the user decides, and sees this reason
    context: str = ""  # reaches the model and stops nothing
    notice: str = ""  # reaches the user alone
    verbatim: str = ""  # a JSON object of further protocol fields, from the team's own hooks


def text_in(table: object, field: str) -> str:
    """Empty unless `table` is a JSON object with text in that field."""
    value = table.get(field) if isinstance(table, Mapping) else None
    return value if isinstance(value, str) else ""


def combine(decisions: Iterable[Decision | None]) -> Decision:
    """One decision that says all that they do, each text once."""
    columns = zip(*filter(None, decisions), strict=True)
    return Decision(*("\n\n".join(dict.fromkeys(filter(None, texts))) for texts in columns))
