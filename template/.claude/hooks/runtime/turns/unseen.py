"""Whether the agent may have written files in a way that no hook sees, such as through an MCP tool.

Only if it cannot have is a change outside its calls somebody else's. The transcript's format is Claude Code's
own, so whatever is not understood counts as "it may".
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from runtime.events import Event

# Tools whose calls are recorded, or that write nothing in the project.
_ACCOUNTED_FOR = re.compile(
    r"Bash|PowerShell|Write|\w*Edit|Agent|Read|Grep|Glob|LSP|Web\w+|Todo\w+|Task\w*|\w+PlanMode"
    r"|Skill|ToolSearch|AskUserQuestion"
)
# An `&` that is no part of `&&`, `2>&1` or `&>`.
_DETACHES = r"(?<![&>|])&(?![&>])"


def may_have_written(event: Event, since: float, offset: int) -> bool:
    """`offset` is the size that the session's transcript had at the time `since`."""
    own, main = event.text("agent_transcript_path"), Path(event.text("transcript_path"))
    try:
        if event.name == "SubagentStop":
            return _shows_unseen_writer(Path(own), 0)
        subagents = (path for path in main.with_suffix("").rglob("*.jsonl") if path.stat().st_mtime >= since)
        return _shows_unseen_writer(main, offset) or any(_shows_unseen_writer(path, 0) for path in subagents)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return True


def _shows_unseen_writer(transcript: Path, offset: int) -> bool:
    with transcript.open("rb") as file:
        file.seek(offset)
        text = file.read()
    # A command that runs too long is moved to the background.
    if b'"message"' not in text or b'"backgroundTaskId"' in text:
        return True
    return any(
        not _ACCOUNTED_FOR.fullmatch(call["name"]) or re.search(_DETACHES, call["input"].get("command", ""))
        for call in _tool_calls(text)
    )


def _tool_calls(text: bytes) -> Iterator[dict[str, Any]]:
    for line in text.splitlines():
        if b'"tool_use"' in line:
            blocks = json.loads(line).get("message", {}).get("content", ())
            yield from (block for block in blocks if block["type"] == "tool_use")
