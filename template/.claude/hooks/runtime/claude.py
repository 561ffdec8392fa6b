"""Calls a model through the user's own `claude`, and returns an answer that fits a schema or raises."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from runtime import json_schema, processes
from runtime.errors import HarnessError
from runtime.json_schema import Schema
from runtime.report.progress import waiting_line
from runtime.workspace import MODEL_CALL

LARGEST_PROMPT = 600_000

# "unavailable": the next call would fail too. "limit": time, turns or cost. "answer": nothing usable came.
Failure = Literal["unavailable", "limit", "answer"]

_API_ADVICE = {
    401: "Sign in with `claude auth login`, or check ANTHROPIC_API_KEY.",
    403: "Check that your account may use this model.",
    404: "Check that your account has this model.",
    429: "The rate or usage limit is reached: try again later.",
}
# The client attaches any file that a prompt names as @path, even to a call without tools.
_OUTSIDE_MENTION = re.compile(r'@(?=[/\\~"]|[A-Za-z]:|[^\s@]*\.\.[/\\])')


class Limits(NamedTuple):
    seconds: float = 120
    turns: int = 4
    cost_usd: float = 0.25  # checked after each request, so one request may overshoot it


class Reply(NamedTuple):
    data: dict[str, Any]
    cost_usd: float


class ClaudeError(HarnessError):
    def __init__(self, message: str, failure: Failure, cost_usd: float = 0.0) -> None:
        super().__init__(message)
        self.failure, self.cost_usd = failure, cost_usd


def ask(
    prompt: str,
    schema: Schema,
    *,
    system: str,
    doing: str = "Asking Claude",
    model: str = "haiku",
    limits: Limits = Limits(),  # noqa: B008
    env: Mapping[str, str] = os.environ,
) -> Reply:
    """The model sees `system` and `prompt` alone: no tools, hooks, CLAUDE.md or MCP servers."""
    flags = ["--safe-mode", "--tools", "", "--system-prompt", system]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        return call(prompt, schema, flags, cwd=Path(empty), doing=doing, model=model, limits=limits, env=env)


def call(
    prompt: str,
    schema: Schema,
    flags: Sequence[str],
    *,
    cwd: Path,
    doing: str,
    model: str,
    limits: Limits,
    env: Mapping[str, str],
) -> Reply:
    """`flags` decide the tools and settings. `doing` is shown on a terminal meanwhile."""
    if len(prompt) > LARGEST_PROMPT:
        raise ClaudeError(f"the text for the model is over {LARGEST_PROMPT:,} characters.", "limit")
    command = [
        *(_program(env), "-p", "--output-format", "json", "--json-schema", json.dumps(schema)),
        *("--strict-mcp-config", "--no-session-persistence", "--model", model),
        *("--max-turns", str(limits.turns), "--max-budget-usd", f"{max(limits.cost_usd, 0.0001):.4f}"),
        *flags,
    ]
    # With a word in front, text that starts with a slash is not taken for a command.
    text = "Input:\n" + _OUTSIDE_MENTION.sub("@ ", prompt)
    child_env = {**env, MODEL_CALL: "1", "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}
    try:
        with waiting_line(doing):
            done = processes.run(command, cwd=cwd, env=child_env, seconds=limits.seconds, stdin=text)
    except OSError as error:
        raise ClaudeError(f"claude could not be started: {error}.", "unavailable") from error
    if done.status is None:
        raise ClaudeError(f"claude gave no answer in {limits.seconds:g} seconds and was stopped.", "limit")
    return _reply(_result(done), schema, limits)


def _program(env: Mapping[str, str]) -> str:
    if env.get(MODEL_CALL):
        raise ClaudeError("a model call of the harness may not start another.", "unavailable")
    if found := shutil.which("claude", path=env.get("PATH")):
        return os.path.abspath(found)
    raise ClaudeError("claude is not on PATH. Install Claude Code and sign in.", "unavailable")


def _result(done: processes.Finished) -> dict[str, Any]:
    try:
        printed = json.loads(done.stdout)
    except ValueError:
        printed = None
    # With `verbose` in the user's settings, every message is printed.
    for message in printed if isinstance(printed, list) else [printed]:
        if isinstance(message, dict) and message.get("type") == "result":
            return message
    said = _short(done.stderr or done.stdout) or "it printed nothing"
    advice = " Update it with `claude update`." if "unknown option" in said else ""
    raise ClaudeError(f"claude ended with status {done.status} and no result: {said}.{advice}", "unavailable")


def _reply(result: dict[str, Any], schema: Schema, limits: Limits) -> Reply:
    cost = float(result.get("total_cost_usd") or 0)
    said = _short(result.get("result") or "; ".join(map(str, result.get("errors", ()))))
    if result.get("subtype") == "error_max_turns":
        raise ClaudeError(f"the model did not finish in {limits.turns} turns.", "limit", cost)
    if result.get("subtype") == "error_max_budget_usd":
        raise ClaudeError(f"the model reached the cost limit of ${limits.cost_usd:.2f}.", "limit", cost)
    if result.get("subtype") == "error_max_structured_output_retries":
        raise ClaudeError("the model kept answering in the wrong form.", "answer", cost)
    # These two look like API errors, but concern this one prompt.
    if result.get("stop_reason") == "refusal":
        raise ClaudeError("the model declined to answer.", "answer", cost)
    if result.get("terminal_reason") == "prompt_too_long":
        raise ClaudeError("the text is too long for the model.", "answer", cost)
    if result.get("is_error"):
        advice = _API_ADVICE.get(result.get("api_error_status") or 0, "")
        raise ClaudeError(f"claude failed: {said}. {advice}".rstrip(), "unavailable", cost)
    data = result.get("structured_output")
    if not isinstance(data, dict):
        denied = ", ".join(
            sorted({str(one.get("tool_name")) for one in result.get("permission_denials", ())})
        )
        cause = f"it was refused {denied}" if denied else f"claude said: {said or 'nothing'}"
        raise ClaudeError(f"the model gave no structured answer; {cause}.", "answer", cost)
    if problem := next(json_schema.violations(data, schema), None):
        raise ClaudeError(f"the model's {problem}.", "answer", cost)
    return Reply(data, cost)


def _short(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text[:2000])
    return " ".join(printable.split())[:300].rstrip(".")
