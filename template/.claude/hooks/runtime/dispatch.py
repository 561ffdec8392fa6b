"""Runs the handlers of an event and combines their decisions."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from runtime import catalogue, git, layout, protocol
from runtime.errors import HarnessError, describe, is_about_the_parser
from runtime.events import AROUND_TOOL, Decision, Event, combine
from runtime.workspace import Workspace

_TOOLS = {
    "Write": "edit",
    "Edit": "edit",
    "MultiEdit": "edit",
    "NotebookEdit": "edit",
    "Bash": "shell",
    "PowerShell": "shell",
}
_MOMENTS = {
    "SessionStart": "session_start",
    "UserPromptSubmit": "prompt",
    "Stop": "stop",
    "SubagentStart": "subagent_start",
    "SubagentStop": "subagent_stop",
    "PreCompact": "before_compact",
    "PostCompact": "after_compact",
    "SessionEnd": "session_end",
}
# Context given at these events makes the turn go on, so a fault that repeats would never let it end.
_ENDS_A_TURN = ("Stop", "SubagentStop")
_REPORTS_CONFIG = ("SessionStart", "UserPromptSubmit")


def respond(raw: bytes, project: Path, env: Mapping[str, str]) -> str:
    """The whole hook: what to print for the event `raw` in the project whose launcher ran."""
    try:
        event = protocol.decode(raw, project)
        checkout = git.checkout_of(project, event.file or event.cwd)
        decision = decide(event, Workspace.open(checkout, env, home=project))
    except Exception as error:
        name = protocol.name_in(raw)
        return protocol.encode(name, _failure(name, [], _explained(error, env), env))
    return protocol.encode(event.name, decision)


def decide(event: Event, workspace: Workspace) -> Decision:
    decisions = [_config_report(event, workspace)]
    # One cause, such as a missing parser, stops many hooks, and is told once.
    failed: dict[str, list[str]] = {}
    for moment in _moments(event):
        for name in catalogue.modules_in("handlers", moment):
            try:
                decisions.append(_run(moment, name, event, workspace))
            except Exception as error:
                failed.setdefault(_explained(error, workspace.env), []).append(name)
    decisions += [_failure(event.name, names, cause, workspace.env) for cause, names in failed.items()]
    return combine(decisions)


def _moments(event: Event) -> list[str]:
    moment = _MOMENTS.get(event.name)
    if event.name in AROUND_TOOL and event.tool in _TOOLS:
        side = "before" if event.name == "PreToolUse" else "after"
        moment = f"{side}_{_TOOLS[event.tool]}"
    return [moment, "every_event"] if moment else ["every_event"]


def _run(moment: str, name: str, event: Event, workspace: Workspace) -> Decision | None:
    switch = workspace.config.hooks.get(name)
    if switch is False:
        return None
    module = import_module(f"runtime.handlers.{moment}.{name}")
    if switch is None and getattr(module, "OPT_IN", False):
        return None
    decision: Decision | None = module.handle(event, workspace)
    return decision


def _config_report(event: Event, workspace: Workspace) -> Decision | None:
    if not workspace.config_problems:
        return None
    edited = event.file and workspace.relative(event.file) in (layout.CONFIG, layout.LOCAL_CONFIG)
    problems = "\n".join(f"  {problem}" for problem in workspace.config_problems)
    text = f"The harness config has errors. Until they are corrected, the defaults apply there:\n{problems}"
    if event.name in _REPORTS_CONFIG or (edited and event.name == "PostToolUse"):
        return Decision(context=text, notice=text)
    return Decision(notice=text) if event.name in AROUND_TOOL else None


def _is_global(env: Mapping[str, str]) -> bool:
    return env.get("HARNESS_LEVEL") == "global"


def _explained(error: Exception, env: Mapping[str, str]) -> str:
    cause = f"{describe(error).rstrip('.')}."
    if is_about_the_parser(error) or isinstance(error, HarnessError):
        return cause
    if _is_global(env):
        return f"{cause}\nIf this goes on, run `scaffolder global install`."
    return (
        f"{cause}\nRun `{layout.LAUNCHER} selftest` to see what is wrong. "
        f"If files under {layout.HOOKS}/ were changed, restore them from git."
    )


def _failure(event_name: str, hooks: list[str], cause: str, env: Mapping[str, str]) -> Decision:
    who, them = ("hooks", "them") if len(hooks) > 1 else ("hook", "it")
    harness = "The global harness" if _is_global(env) else "The harness"
    subject = f"{harness} {who} {', '.join(hooks)}" if hooks else harness
    text = f"{subject} failed, so this {event_name or 'event'} was not checked by {them}: {cause}"
    return Decision(notice=text, context="" if event_name in (*_ENDS_A_TURN, "") else text)
