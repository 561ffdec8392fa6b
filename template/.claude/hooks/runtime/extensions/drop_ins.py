"""Runs a folder of the team's own hooks, and reads their answers as Claude Code would."""

import json
import os
import time
from pathlib import Path
from typing import Any

from runtime import layout, processes
from runtime.config.extensions import MOST_SECONDS
from runtime.events import AROUND_TOOL, Decision, Event, combine, text_in
from runtime.workspace import Workspace

_NOT_HOOKS = (".md", ".sample", ".bak", ".orig", ".disabled", "~")
_TELLS_THE_AGENT = (*AROUND_TOOL, "SessionStart", "UserPromptSubmit")
_PRINTS_CONTEXT = ("SessionStart", "UserPromptSubmit", "PreCompact")
_CAN_BLOCK = (*AROUND_TOOL, "UserPromptSubmit", "Stop", "SubagentStop", "PreCompact", "PermissionRequest")
_PASSED_ON: dict[str, dict[str, type]] = {
    "PreToolUse": {"updatedInput": dict},
    "PostToolUse": {"updatedToolOutput": object, "updatedMCPToolOutput": object},
    "PermissionRequest": {"decision": dict},
}

Answer = dict[str, Any]


def programs_in(folder: Path) -> list[Path]:
    """In name order. A script without its run bit and a dead link count, so as not to be off in silence."""
    names = (name for name in os.listdir(folder) if name[0] != "." and not name.endswith(_NOT_HOOKS))
    paths = (folder / name for name in sorted(names))
    return [path for path in paths if _is_program(path) or not path.exists()]


def defect(program: Path) -> str:
    """Why it cannot start, and what to do."""
    if not program.exists():
        return "is a link that leads nowhere"
    if not os.access(program, os.X_OK):
        return "is not executable. Give it `chmod +x`"
    line = _shebang(program)
    if line[:1] not in b"#" or (line.endswith(b"\r\n") and os.name != "nt"):
        return "has a BOM or CRLF in its #! line. Save it as UTF-8, with LF and no BOM"
    return ""


def run_all(folder: Path, event: Event, workspace: Workspace) -> Decision:
    decisions = []
    rest: Answer = {}
    specific: Answer = {}
    deadline = time.monotonic() + MOST_SECONDS
    for program in programs_in(folder):
        seconds = min(workspace.config.drop_ins.seconds, max(1, int(deadline - time.monotonic())))
        decision, answer = _run(program, seconds, event, workspace)
        decisions.append(decision)
        specific |= answer.pop("hookSpecificOutput", {})
        rest |= answer
    combined = combine(decisions)
    if combined.block and event.name == "PermissionRequest":
        specific["decision"] = {"behavior": "deny", "message": combined.block}
    if specific:
        rest["hookSpecificOutput"] = {**specific, "hookEventName": event.name}
    return combined._replace(verbatim=json.dumps(rest) if rest else "")


def _is_program(path: Path) -> bool:
    return path.is_file() and bool(os.access(path, os.X_OK) or _shebang(path))


def _shebang(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            line = file.readline(500)
    except OSError:
        return b""
    # After the BOM of UTF-8 or of UTF-16.
    return line if line.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").startswith(b"#!") else b""


def _run(program: Path, seconds: int, event: Event, workspace: Workspace) -> tuple[Decision, Answer]:
    """Its decision, and the fields of its answer that a decision has no place for."""
    name = f"{layout.CUSTOM_HOOKS}/{event.name}/{program.name}"
    if problem := defect(program):
        return _failure(name, problem, event), {}
    done = processes.run(
        # The shell follows a #! line on Windows too.
        ["sh", "-c", 'exec "$0"', program.as_posix()],
        cwd=event.cwd if event.cwd.is_dir() else workspace.root,
        env={**workspace.env, "CLAUDE_PROJECT_DIR": str(workspace.home)},
        seconds=seconds,
        stdin=json.dumps(event.payload, ensure_ascii=False),
    )
    if done.status is None:
        return _failure(name, f"was stopped after {seconds} seconds", event), {}
    refused = f"Refused by {name}."
    if done.status == 2:
        return _refusal(done.stderr.strip() or refused, event), {}
    output = done.stdout.strip().removeprefix("\ufeff")
    if (answer := _answer_in(output)) is not None:
        return _decision_in(answer, refused, event), _passed_on(answer, event)
    if done.status:
        said = done.stderr.strip()[-500:]
        return _failure(name, f"ended with status {done.status}{': ' if said else ''}{said}", event), {}
    if output.startswith("{") and event.name not in _PRINTS_CONTEXT:
        return _failure(name, "printed JSON that is not a hook's answer", event), {}
    return Decision(context=output if event.name in _PRINTS_CONTEXT else ""), {}


def _answer_in(output: str) -> Answer | None:
    try:
        answer = json.loads(output)
    except (ValueError, RecursionError):
        return None
    is_answer = isinstance(answer, dict) and isinstance(answer.setdefault("hookSpecificOutput", {}), dict)
    return answer if is_answer else None


def _decision_in(answer: Answer, refused: str, event: Event) -> Decision:
    specific = answer["hookSpecificOutput"]
    told = Decision(context=text_in(specific, "additionalContext"), notice=text_in(answer, "systemMessage"))
    permission = specific.get("permissionDecision") if event.name == "PreToolUse" else None
    request = specific.get("decision") if event.name == "PermissionRequest" else None
    verdict = None
    if permission == "deny":
        verdict = Decision(block=text_in(specific, "permissionDecisionReason") or refused)
    elif answer.get("decision") == "block":
        verdict = _refusal(text_in(answer, "reason") or refused, event)
    elif isinstance(request, dict) and request.get("behavior") == "deny":
        verdict = Decision(block=text_in(request, "message") or refused)
    elif permission == "ask":
        verdict = Decision(
            ask=text_in(specific, "permissionDecisionReason") or "A hook of this project asks."
        )
    return combine([told, verdict])


def _passed_on(answer: Answer, event: Event) -> Answer:
    """Known fields alone: one that Claude Code rejects would void the whole answer, denials included."""
    specific, kinds = answer["hookSpecificOutput"], _PASSED_ON.get(event.name, {})
    kept = {key: value for key, value in specific.items() if key in kinds and isinstance(value, kinds[key])}
    if event.name == "PreToolUse" and specific.get("permissionDecision") == "allow":
        kept["permissionDecision"] = "allow"
    stop = {"continue": False, "stopReason": text_in(answer, "stopReason")}
    return {"hookSpecificOutput": kept, **(stop if answer.get("continue") is False else {})}


def _refusal(reason: str, event: Event) -> Decision:
    return Decision(block=reason) if event.name in _CAN_BLOCK else Decision(notice=reason)


def _failure(name: str, what: str, event: Event) -> Decision:
    text = f"The project's hook {name} {what.rstrip('.')}. The other hooks ran."
    return Decision(notice=text, context=text if event.name in _TELLS_THE_AGENT else "")
