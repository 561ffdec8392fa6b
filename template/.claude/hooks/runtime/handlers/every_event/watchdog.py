"""Tells the agent once, shortly before a compaction, to save its state."""

from pathlib import Path
from typing import Any

from runtime import layout, memo, session
from runtime.events import Decision, Event
from runtime.files import load_state, save_state
from runtime.memory import compaction, transcript
from runtime.workspace import Workspace

# One step can add a whole file to the context, so the warning leaves room for a few.
_WARN_FROM = 0.85
_STATE = "watchdog.json"
_WATCHED = ("PostToolUse", "PostToolUseFailure", "UserPromptSubmit")


def handle(event: Event, workspace: Workspace) -> Decision | None:
    # A subagent's events name the lead's transcript.
    if event.name not in (*_WATCHED, "PostCompact") or event.text("agent_id"):
        return None
    folder = session.folder(event, workspace)
    state = load_state(folder / _STATE)
    if event.name == "PostCompact":
        save_state(folder / _STATE, state | {"compacted_at": transcript.now()})
        (folder / "warned").unlink(missing_ok=True)
        return None
    used = transcript.tokens_in_use(event.text("transcript_path"), state.get("compacted_at", ""))
    limit = used and _limit(event, workspace, state)
    if not limit or used < limit * _WARN_FROM or not _is_first(folder / "warned"):
        return None
    status = f", bring {memo.STATUS} up to date" if memo.is_on(workspace) else ""
    return Decision(
        context=f"The context holds {used:,} tokens, and will be compacted at about {limit:,}. "
        f"Save your state now: tag the decisions that you made{status}, store lasting lessons with "
        f"`{layout.LAUNCHER} remember`, and say in a few lines what is done and what comes next. "
        "Then go on with the task."
    )


def _limit(event: Event, workspace: Workspace, state: dict[str, Any]) -> int | None:
    """Only tool events give the model's window, so a prompt uses what the last of them found."""
    window = event.payload.get("context_window")
    size = window.get("context_window_size") if isinstance(window, dict) else None
    basis = [size, workspace.env.get(compaction.PERCENT), workspace.env.get(compaction.WINDOW)]
    if isinstance(size, int) and state.get("basis") != basis:
        state = state | {"basis": basis, "limit": compaction.threshold(size, workspace)}
        save_state(session.folder(event, workspace) / _STATE, state)
    return state.get("limit")


def _is_first(marker: Path) -> bool:
    """Of parallel tool calls, one alone can create the file."""
    try:
        marker.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
