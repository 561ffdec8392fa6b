"""Settings, skills and agents that Claude Code passes over without a word."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from runtime import layout
from runtime.files import text_or_nothing
from runtime.selftest import Result, settings
from scaffolder.doctor.installation import Installation

_EVENTS = """
    SessionStart Setup UserPromptSubmit UserPromptExpansion PreToolUse PermissionRequest PermissionDenied
    PostToolUse PostToolUseFailure PostToolBatch Notification MessageDisplay SubagentStart SubagentStop
    TaskCreated TaskCompleted Stop StopFailure TeammateIdle InstructionsLoaded ConfigChange CwdChanged
    DirectoryAdded FileChanged WorktreeCreate WorktreeRemove PreCompact PostCompact Elicitation
    ElicitationResult SessionEnd
""".split()  # noqa: SIM905
_KEYS = ["hooks", "permissions", "env", "enabledPlugins", "disableAllHooks", "statusLine"]
_MISPLACED = {
    "mcpServers": "Move it to .mcp.json.",
    "allowedTools": "Use permissions.allow.",
    **dict.fromkeys(("allow", "ask", "deny"), 'Move it into "permissions".'),
    **dict.fromkeys(_EVENTS, 'Move it into "hooks".'),
}


def check(installation: Installation) -> Iterator[Result]:
    for name, values, fault in installation.settings:
        # The self-test reports the file that holds the wiring.
        if fault and name != layout.SETTINGS:
            yield Result("FAIL", name, f"Claude Code ignores the whole file: {fault}", "Correct that.")
        for what, remedy in (*_keys(values), *_hooks(values), *_permissions(values)):
            yield Result("FAIL", name, f"Claude Code ignores {what}", remedy)
    yield from _components(installation)


def _keys(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key in values:
        if key in _MISPLACED:
            yield f"{key!r} here", _MISPLACED[key]
        elif meant := _misspelling_of(key, _KEYS):
            yield f"the unknown key {key!r}", f"Rename it to {meant!r}."


def _misspelling_of(name: str, known: list[str]) -> str:
    """A name that is like no other may belong to a newer client."""
    alike = {each.lower(): each for each in known if abs(len(each) - len(name)) < 3}
    close = get_close_matches(name.lower(), list(alike), n=1, cutoff=0.85)
    return alike[close[0]] if close and name not in known else ""


def _hooks(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for event, groups in values.get("hooks", {}).items():
        if meant := _misspelling_of(event, _EVENTS):
            yield f"the unknown event {event!r}", f"Rename it to {meant!r}."
        for fault in settings.entry_faults(event, groups):
            yield f"a hook: {fault}", "Correct that."


def _permissions(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    permissions = values.get("permissions", {})
    for rule in (rule for kind in ("allow", "ask", "deny") for rule in permissions.get(kind, [])):
        if not isinstance(rule, str) or not re.fullmatch(
            r"mcp__[\w*.-]+|[A-Z*][\w*]*(\(.+\))?", rule, re.DOTALL
        ):
            yield f"the permission rule {rule!r}", "Write it as Tool or Tool(pattern)."
        elif rule.startswith("Write("):
            yield f"the permission rule {rule!r}", f"Write it as {rule.replace('Write', 'Edit', 1)!r}."


def _components(installation: Installation) -> Iterator[Result]:
    folder = installation.root / ".claude"
    for path in sorted(folder.glob("skills/*.md")):
        if text_or_nothing(path).startswith("---"):
            remedy = f"Move it to .claude/skills/{path.stem}/SKILL.md."
            yield Result("FAIL", f".claude/skills/{path.name}", "Claude Code does not load it", remedy)
    for path in sorted(folder.glob("agents/*.md")):
        header = text_or_nothing(path).partition("\n---")[0]
        if "\nallowed-tools:" in header and "\ntools:" not in header:
            detail = "Claude Code ignores allowed-tools in an agent, so it has every tool"
            yield Result("FAIL", f".claude/agents/{path.name}", detail, "Rename the key to tools.")
    for path in sorted(folder.glob("commands/*.md")):
        if (folder / "skills" / path.stem / "SKILL.md").exists():
            detail = f"/{path.stem} runs the skill of that name instead"
            yield Result("note", f".claude/commands/{path.name}", detail, "Rename one of them.")
