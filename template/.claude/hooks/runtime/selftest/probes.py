"""The made-up events, the files that they speak of, and the answer that each must get."""

from typing import Any, Literal, NamedTuple

from runtime import layout

_MATCHED = ("tool_name", "source", "trigger", "agent_type", "reason")
_SOURCES = "src/main/java/selftest/domain"
_MIGRATION = "src/main/resources/db/migration/V1__start.sql"
_DROP_IN = f"{layout.CUSTOM_HOOKS}/PreToolUse/probe"
_READS_CLOCK = "package selftest.domain;\n\nclass Bad {\n    long now() { return System.nanoTime(); }\n}\n"

# The team's own rules and exceptions would decide what the probes find, so only its switches are copied.
CONFIG = """
[[forbidden_commands]]
command = "selftest-forbidden"
message = "A probe."

[[custom_rules]]
id = "selftest-rule"
message = "A probe."
paths = ["*.txt"]
regex = "forbidden"
"""
FILES = {
    layout.BASELINE: "",
    _MIGRATION: "create table probe (id int);\n",
    f"{_SOURCES}/Good.java": "package selftest.domain;\n\nclass Good {}\n",
    f"{_SOURCES}/Bad.java": _READS_CLOCK,
    "src/good.txt": "fine\n",
    "src/bad.txt": "forbidden\n",
    "build.gradle": "",
    "gradlew": "",
    "gradle/wrapper/gradle-wrapper.jar": "",
}
DROP_INS = {_DROP_IN: '#!/bin/sh\n! grep -q selftest-drop-in || { echo "A probe." >&2; exit 2; }\n'}


class Probe(NamedTuple):
    switch: str  # under [hooks]; the probe is left out when that is off
    claim: str
    event: str
    fields: dict[str, Any]
    expected: Literal["block", "ask", "pass"] = "pass"
    naming: str = ""  # what the answer must mention
    needs: Literal["", "jvm", "git", "windows"] = ""

    @property
    def subject(self) -> str | None:
        """What a matcher is tested against."""
        return next((self.fields[key] for key in _MATCHED if key in self.fields), None)


def _edit(tool: str, name: str) -> dict[str, Any]:
    change = {"content": "new\n"} if tool == "Write" else {"old_string": "probe", "new_string": "other"}
    return {"tool_name": tool, "tool_input": {"file_path": f"../{name}", **change}}


def _shell(command: str) -> dict[str, Any]:
    """The command is only ever read by a guard."""
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def _before(switch: str, claim: str, call: dict[str, Any], *answer: Any) -> Probe:
    return Probe(switch, claim, "PreToolUse", call, *answer)


def _after(switch: str, claim: str, call: dict[str, Any], *answer: Any) -> Probe:
    return Probe(switch, claim, "PostToolUse", call, *answer)


_REVIEWER = {"agent_id": "probe", "agent_type": "ddd-reviewer"}
# In two parts, so that no secret scanner takes this file for a leak.
_LEAK = _shell("echo 'postgres://probe:" + "Zq8rT2wLx9Kd@db.internal/shop' >> ../CLAUDE.md")
_POWERSHELL = _shell("git reset --hard") | {"tool_name": "PowerShell"}
_STOP = {"stop_hook_active": False}
_AGENT = {"agent_id": "probe", "agent_type": "general-purpose"}

PROBES = [
    _before("", "lets an ordinary edit pass", _edit("Write", "src/good.txt")),
    _before("", "lets an ordinary command pass", _shell("git status")),
    _after("", "lets a good file pass", _edit("Write", f"{_SOURCES}/Good.java")),
    _before("protected_files", "refuses to write .env", _edit("Write", ".env"), "block", ".env"),
    _before(
        "protected_files", "refuses to edit a migration", _edit("Edit", _MIGRATION), "block", "V2__", "git"
    ),
    _before("protected_files", "sees a write by the shell", _shell("echo A=1 >> ../.env"), "block", ".env"),
    _before("guard_changes", "asks before its config changes", _edit("Edit", layout.CONFIG), "ask", "config"),
    _before(
        "guard_changes", "sees a change by the shell", _shell(f"echo >> ../{layout.CONFIG}"), "ask", "config"
    ),
    _before("irreversible_commands", "asks before a hard reset", _shell("git reset --hard"), "ask", "undone"),
    _before("build_wrapper", "refuses a global gradle", _shell("gradle test"), "block", "gradlew", "jvm"),
    _before(
        "forbidden_commands", "refuses a listed command", _shell("selftest-forbidden"), "block", "A probe"
    ),
    _before("irreversible_commands", "asks in PowerShell too", _POWERSHELL, "ask", "undone", "windows"),
    _before("memory_secrets", "keeps a password out of memory", _LEAK, "block", "memory file"),
    _before(
        "read_only_reviewer", "refuses a write", _shell("echo > a") | _REVIEWER, "block", "review", "jvm"
    ),
    _before("drop_ins", "obeys a drop-in's refusal", _shell("selftest-drop-in"), "block", "A probe"),
    _after(
        "rules", "reports a DDD rule", _edit("Write", f"{_SOURCES}/Bad.java"), "block", "domain-clock", "jvm"
    ),
    _after("rules", "reports a team rule", _edit("Edit", "src/bad.txt"), "block", "selftest-rule"),
    _after("", "hears of a command", _shell("true")),
    Probe("", "hears of a failed command", "PostToolUseFailure", _shell("false")),
    Probe("", "hears of a session's start", "SessionStart", {"source": "startup"}),
    Probe("", "hears of a subagent's start", "SubagentStart", _AGENT),
    Probe("", "hears of a subagent's end", "SubagentStop", _AGENT | _STOP),
    Probe("", "hears of a compaction", "PreCompact", {"trigger": "auto"}),
    Probe("", "hears of a summary", "PostCompact", {"trigger": "auto"}),
    Probe("", "hears of a session's end", "SessionEnd", {"reason": "other"}),
]
START_OF_TURN = Probe("", "hears of a prompt", "UserPromptSubmit", {"prompt": "A probe."})
END_OF_TURN = [
    Probe("end_of_turn", "finds a change that no hook saw", "Stop", _STOP, "block", "selftest-rule"),
    Probe("checklist", "follows a turn that changed files", "Stop", _STOP, "block", "checklist"),
]
UNSEEN_CHANGE = {"src/unseen.txt": "forbidden\n"}
