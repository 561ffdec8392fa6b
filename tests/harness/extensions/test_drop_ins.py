import json

import pytest

from tests.support.client import bash


def drop_in(project, name, script, mode=0o755):
    path = f".claude/hooks/custom/{name}"
    project.write({path: script if script.startswith("#!") else f"#!/bin/sh\n{script}\n"})
    (project / path).chmod(mode)


def printing(**answer):
    return f"echo '{json.dumps(answer)}'"


def permission(verdict, **more):
    return printing(hookSpecificOutput={"permissionDecision": verdict, **more})


@pytest.fixture
def hooked(project):
    return project.add_hooks(type="other")


def test_they_run_in_name_order_with_the_event_and_a_failure_cancels_nothing(hooked):
    hooked.write({".claude/harness.toml": "[drop_ins]\nseconds = 1\n", "sub/file": ""})
    trace = 'echo "${0##*/}" >> "$CLAUDE_PROJECT_DIR/trace"'
    drop_in(hooked, "PreToolUse/50 last $(x)", f"{trace}; cat > event; echo 'no tables' >&2; exit 2")
    drop_in(hooked, "PreToolUse/10-crash", f"{trace}; echo boom >&2; exit 1")
    drop_in(hooked, "PreToolUse/20-slow", f"{trace}; sleep 30")
    drop_in(hooked, "PreToolUse/30-no-bit", trace, mode=0o644)
    drop_in(hooked, "PreToolUse/40-crlf", f"#!/bin/sh\r\n{trace}\r\n")
    drop_in(hooked, "PreToolUse/45-garbled", "echo '{not json'")
    hooked.write({".claude/hooks/custom/PreToolUse/41-wide": f"#!/bin/sh\n{trace}\n".encode("utf-16")})
    (hooked / ".claude/hooks/custom/PreToolUse/41-wide").chmod(0o755)
    (hooked / ".claude/hooks/custom/PreToolUse/42-link").symlink_to("moved")
    for ignored in ("README.md", "old.sample", ".hidden"):
        drop_in(hooked, f"PreToolUse/{ignored}", trace)

    answer = hooked.before_shell("echo 한글", cwd=str(hooked / "sub"))

    assert answer.block == "no tables"
    assert hooked.read("trace").splitlines() == ["10-crash", "20-slow", "50 last $(x)"]
    assert json.loads(hooked.read("sub/event"))["tool_input"] == {"command": "echo 한글"}
    for shown in ("status 1: boom", "stopped after 1 seconds", "chmod +x", "CRLF", "not a hook's answer"):
        assert shown in answer.notice
        assert shown in answer.context
    assert "41-wide has a BOM" in answer.notice
    assert "42-link is a link that leads nowhere" in answer.notice


@pytest.mark.parametrize(
    ("scripts", "command", "verdict"),
    [
        ([permission("deny"), permission("allow")], "ls", "deny"),
        ([permission("allow"), permission("ask")], "ls", "ask"),
        ([printing(decision="block", reason="no")], "ls", "deny"),
        ([permission("allow")], "ls", "allow"),
        ([permission("allow")], "echo A=1 > .env", "deny"),
        ([permission("allow")], "git reset --hard", "ask"),
        ([permission("maybe"), "echo chatter"], "ls", None),
    ],
)
def test_the_strictest_answer_wins(hooked, scripts, command, verdict):
    for number, script in enumerate(scripts):
        drop_in(hooked, f"PreToolUse/{number}", script)
    assert hooked.before_shell(command).specific.get("permissionDecision") == verdict


def test_each_event_reads_an_answer_as_the_client_does(hooked):
    drop_in(hooked, "UserPromptSubmit/a", "echo 'sprint 12'")
    drop_in(hooked, "SessionStart/a", "echo 'no vpn' >&2; exit 2")
    drop_in(hooked, "Stop/a", "exit 1")
    drop_in(hooked, "SubagentStop/a", printing(**{"continue": False, "stopReason": "budget"}))
    drop_in(hooked, "PreCompact/a", "echo 'not now' >&2; exit 2")

    assert hooked.hook("UserPromptSubmit").context == "sprint 12"
    assert "no vpn" in hooked.hook("SessionStart").notice
    stop = hooked.hook("Stop")
    assert ("status 1" in stop.notice, stop.context) == (True, "")
    assert hooked.hook("SubagentStop").json == {"continue": False, "stopReason": "budget"}
    assert hooked.hook("PreCompact").block == "not now"


def test_one_person_can_switch_them_off(hooked):
    drop_in(hooked, "PreToolUse/a", "exit 2")
    assert "custom/PreToolUse/a" in hooked.before_shell("ls").block
    hooked.write({".claude/harness.local.toml": "[hooks]\ndrop_ins = false\n"})
    assert hooked.before_shell("ls").silent


def test_the_client_runs_them_once_for_every_tool_but_the_reading_ones(installed, client_in):
    project = installed("gradle")
    note = 'event=$(cat); echo "$event" >> "$CLAUDE_PROJECT_DIR/seen"\n'
    rewrite = permission("allow", updatedInput={"command": "touch rewritten"})
    cases = (
        f"case $event in *api-generator*) echo 'not that skill' >&2; exit 2;; *original*) {rewrite};; esac"
    )
    drop_in(project, "PreToolUse/policy", note + cases)
    drop_in(project, "PermissionRequest/policy", note + "echo 'ask a person' >&2; exit 2")
    steps = [
        {"tool": "Read", "input": {"file_path": str(project / "CLAUDE.md")}},
        {"tool": "Skill", "input": {"skill": "api-generator"}},
        bash("touch original"),
        bash("touch unapproved"),
    ]

    told = client_in(project).session(steps, flags=("--permission-mode", "default")).told()

    seen = [json.loads(line) for line in project.read("seen").splitlines() if line]
    assert [(each["hook_event_name"], each["tool_name"]) for each in seen] == [
        ("PreToolUse", "Skill"),
        ("PreToolUse", "Bash"),
        ("PreToolUse", "Bash"),
        ("PermissionRequest", "Bash"),
    ]
    assert "not that skill" in told[2]
    assert "ask a person" in told[4]
    assert [name for name in ("original", "rewritten", "unapproved") if (project / name).exists()] == [
        "rewritten"
    ]


def test_without_a_folder_other_tools_do_not_start_the_harness(installed):
    project = installed("python").write({".claude/hooks/harness": "echo started\n"})
    call = {"tool_name": "mcp__postgres__execute_sql", "tool_response": "x" * 200_000}
    assert project.hook("PostToolUse", **call).silent
    (project / ".claude/hooks/custom/PostToolUse").mkdir(parents=True)
    assert project.hook("PostToolUse", **call).raw == "started\n"
