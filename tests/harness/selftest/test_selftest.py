import json
from pathlib import Path

import pytest

from runtime.selftest import settings
from runtime.workspace import Workspace
from tests.support.programs import OFFLINE

SETTINGS = ".claude/settings.json"
RUNTIME = ".claude/hooks/runtime"


def selftest(project, **options):
    done = project.harness("selftest", "--format", "json", **options)
    results = json.loads(done.stdout)["results"]
    assert done.returncode == any(each["status"] == "FAIL" for each in results)
    return {
        status: [f"{each['subject']}: {each['detail']}" for each in results if each["status"] == status]
        for status in ("ok", "off", "FAIL")
    }


def test_it_passes_and_leaves_no_trace(installed):
    project = installed("gradle")
    marker = '#!/bin/sh\ntouch "$HOME/a-hook-of-theirs-ran"\n'
    values = json.loads(project.read(SETTINGS))
    values["hooks"]["Stop"].append({"hooks": [{"type": "command", "command": marker}]})
    # Neither their exclusions nor their hooks may decide the outcome.
    project.write({".claude/harness.toml": 'exclude = ["src/"]\n[protect]\nallow = [".env"]\n'})
    project.write({SETTINGS: json.dumps(values)}).write_script(".claude/hooks/custom/Stop/mine", marker)
    before, head = project.snapshot(), project.git("rev-parse", "HEAD")

    done = project.harness("selftest", env={"GIT_DIR": str(project / ".git")}, cwd=project / "src")

    assert done.returncode == 0, done.stdout
    assert [line.split()[1] for line in done.stdout.splitlines()[:-1]] == [
        *("wiring:", "protected_files:", "guard_changes:", "irreversible_commands:", "build_wrapper:"),
        *("forbidden_commands:", "memory_secrets:", "read_only_reviewer:", "drop_ins:"),
        *("rules:", "end_of_turn:", "checklist:"),
    ]
    assert (project.snapshot(), project.git("rev-parse", "HEAD")) == (before, head)
    assert not Path(project.env["HOME"], "a-hook-of-theirs-ran").exists()
    cache = Workspace.open(project.root, project.env).cache
    assert [path.name for path in cache.iterdir()] == ["selftest.lock"]


def test_a_guard_that_is_switched_off_is_not_dead(installed):
    project = installed("python").write({".claude/harness.local.toml": "[hooks]\nprotected_files = false\n"})
    found = selftest(project)
    assert (found["off"], found["FAIL"]) == (["protected_files: switched off under [hooks]"], [])


def test_each_fault_in_the_wiring_is_named(installed):
    project = installed("gradle")
    values = json.loads(project.read(SETTINGS))
    hooks = values["hooks"]
    del hooks["Stop"]
    hooks["PreToolUse"][0]["matcher"] = "write|Edit|Bash"
    hooks["PostToolUse"][0]["hooks"][0]["async"] = True
    hooks["SessionStart"][0]["hooks"][0]["command"] = "sh .claude/hooks/harness hook SessionStart"
    hooks["SubagentStart"][0]["hooks"][0]["timeout"] = 0.001
    chatty = hooks["SubagentStop"][0]["hooks"][0]
    chatty["command"] = f"echo hello; {chatty['command']}"
    launcher = "${CLAUDE_PROJECT_DIR}/.claude/hooks/harness"
    hooks["SessionEnd"][0]["hooks"][0] |= {"command": "sh", "args": [launcher, "hook", "SessionEnd"]}

    found = selftest(project.write({SETTINGS: json.dumps(values)}))

    causes = [
        *(
            "on PreToolUse for Write",
            "on PostToolUse for Write",
            "on PostToolUse for Edit",
            "PostToolUse for Bash",
        ),
        *("ended with status", "SubagentStart hook ran out of time", "more than JSON", "checklist: no hook"),
    ]
    assert [sum(cause in line for line in found["FAIL"]) for cause in causes] == [1] * len(found["FAIL"])
    assert "irreversible_commands: asks before a hard reset" in found["ok"]


def test_each_broken_handler_or_rule_is_named(installed):
    project = installed("gradle")
    (project / RUNTIME / "handlers/before_shell/build_wrapper.py").unlink()
    project.write(
        {
            f"{RUNTIME}/handlers/before_shell/irreversible_commands.py": "def handle(*_): pass\n",
            f"{RUNTIME}/handlers/stop/checklist.py": "def handle(:\n",
            f"{RUNTIME}/handlers/before_compact/summaries.py": "",
            f"{RUNTIME}/rules/typed_id.py": "",
            ".claude/harness.toml": "profile = 'lax'\n",
            ".claude/hooks/custom/PreTooluse/mine": "#!/bin/sh\n",
            ".claude/hooks/custom/Stop/mine": "#!/bin/sh\n",
        }
    )
    failures = "\n".join(selftest(project)["FAIL"])
    for cause in (
        "missing: .claude/hooks/runtime/handlers/before_shell/build_wrapper.py",
        "irreversible_commands: it no longer asks before a hard reset",
        "The harness hook checklist failed",
        "The harness hook summaries failed",
        "typed-id: AttributeError",
        "unknown value 'lax'",
        "custom/PreTooluse: no event runs it",
        "custom/Stop/mine: it is not executable",
    ):
        assert cause in failures


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (SETTINGS, "{\n// ours\n}", "invalid JSON at line 2"),
        (".claude/settings.local.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("user/settings.json", '{"disableAllHooks": true}', "disableAllHooks"),
    ],
)
def test_settings_that_turn_every_hook_off(installed, name, text, cause):
    project = installed("python").write({name: text})
    (failure,) = selftest(project, env={"CLAUDE_CONFIG_DIR": str(project / "user")})["FAIL"]
    assert name in failure
    assert cause in failure


def test_a_missing_parser(installed, tmp_path):
    project = installed("python").write({f"{RUNTIME}/parser.pin": "ast-grep-py==0\n"})
    offline = {"HARNESS_CACHE_DIR": str(tmp_path / "cache"), **OFFLINE}
    (failure,) = selftest(project, env=offline)["FAIL"]
    assert "could not be installed" in failure


@pytest.mark.parametrize(
    "theirs",
    [
        {"env": {"A": 1}, "autoCompactWindow": "1m", "permissions": {"defaultMode": "manual"}},
        {"hooks": {"PostToolUse": [{"command": "true"}], "PreTooluse": []}},
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "command": "true"}]}},
        {
            "hooks": {
                "PermissionRequest": [{"hooks": [{"type": "command", "command": "true", "timeout": "3"}]}]
            }
        },
        {"permissions": {"allow": "Bash"}},
        {"permissions": {"defaultMode": "always"}},
        {"cleanupPeriodDays": 0},
        {"includeCoAuthoredBy": "false"},
        {"model": None},
    ],
)
def test_a_file_counts_as_dropped_when_the_client_drops_it(project, client_in, theirs):
    greeting = {"SessionStart": [{"hooks": [{"type": "command", "command": "echo the-hook-ran"}]}]}
    project.write({SETTINGS: json.dumps(theirs | {"hooks": greeting | theirs.get("hooks", {})})})
    ran = "the-hook-ran" in json.dumps(client_in(project).session([]).requests)
    assert ran == (not settings.load(project.root, project.env)[1].fault)
