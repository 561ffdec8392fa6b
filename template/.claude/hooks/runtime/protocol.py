"""Claude Code's hook protocol: an event in as JSON, a decision out as JSON."""

import json
import re
from pathlib import Path

from runtime import windows
from runtime.errors import HarnessError
from runtime.events import Decision, Event

# Past this the client shows the model only a short preview.
CONTEXT_LIMIT = 10_000
LARGEST_EVENT_MB = 64

_CUT = "\n[cut to fit the hook output limit]"
_CAN_BLOCK = ("PostToolUse", "PostToolUseFailure", "Stop", "SubagentStop", "UserPromptSubmit")
_TAKES_NO_CONTEXT = ("PreCompact", "PostCompact", "SessionEnd")


def decode(raw: bytes, project: Path) -> Event:
    if len(raw) > LARGEST_EVENT_MB * 2**20:
        raise HarnessError(f"the event is larger than the limit of {LARGEST_EVENT_MB} MB")
    try:
        payload = json.loads(raw.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError) as error:
        raise HarnessError(f"the event on standard input is not JSON ({error})") from error
    if not isinstance(payload, dict) or not isinstance(payload.get("hook_event_name"), str):
        raise HarnessError("the event on standard input has no hook_event_name")
    event = Event(payload["hook_event_name"], project, payload)
    return event._replace(cwd=project / windows.native(event.text("cwd")))


def name_in(raw: bytes) -> str:
    """The name of an event that `decode` refused, which the answer needs in order to reach the model."""
    found = re.search(rb'"hook_event_name"\s*:\s*"(\w+)"', raw)
    return found[1].decode() if found else ""


def encode(event_name: str, decision: Decision) -> str:
    """What to print. Nothing at all when there is nothing to say."""
    if event_name == "PreCompact":
        if decision.block:
            return json.dumps({"decision": "block", "reason": _fit(decision.block)})
        # Whatever else is printed here, JSON included, is pasted into the summariser's instructions.
        return _fit(decision.context)
    # Ours is written over theirs, so that a denial wins over a drop-in's `allow`.
    answer = json.loads(decision.verbatim or "{}")
    specific = answer.pop("hookSpecificOutput", {})
    if event_name == "PreToolUse" and (decision.block or decision.ask):
        specific["permissionDecision"] = "deny" if decision.block else "ask"
        specific["permissionDecisionReason"] = _fit(decision.block or decision.ask)
    elif decision.block and event_name in _CAN_BLOCK:
        answer |= {"decision": "block", "reason": _fit(decision.block)}
    if decision.context and event_name not in _TAKES_NO_CONTEXT:
        specific["additionalContext"] = _fit(decision.context)
    if specific:
        answer["hookSpecificOutput"] = {"hookEventName": event_name, **specific}
    if decision.notice:
        answer["systemMessage"] = _fit(decision.notice)
    return json.dumps(answer) if answer else ""


def length(text: str) -> int:
    """The client counts UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _fit(text: str) -> str:
    if length(text) <= CONTEXT_LIMIT:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (CONTEXT_LIMIT - len(_CUT))]
    return kept.decode("utf-16-le", "ignore") + _CUT
