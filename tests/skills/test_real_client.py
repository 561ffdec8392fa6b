import json
import shutil

import pytest

from tests.support.client import bash
from tests.support.project import Project
from tests.support.template import KINDS

ASKING = ("--permission-mode", "default")
ORDER = "src/main/java/com/acme/shop/order/domain/Order.java"
READS_CLOCK = (
    "package com.acme.shop.order.domain;\nclass Order { long now() { return System.nanoTime(); } }\n"
)


@pytest.fixture(scope="module")
def original(tmp_path_factory, base_env, template):
    """With every skill, and a wrapper that only says how it was called."""
    project = Project(tmp_path_factory.mktemp("skills"), base_env)
    project.write({**KINDS["gradle"], "sub/file": ""}).write_script("gradlew", 'echo "built: $*"')
    template.install_in(project, "-d", "jpa=true")
    # Its server would be fetched from a registry.
    (project / ".mcp.json").unlink()
    return project.commit()


@pytest.fixture
def shop(original, tmp_path):
    return Project(shutil.copytree(original.root, tmp_path / "it's $HOME [한글]"), original.env)


def refused(session):
    return [each["tool_input"]["command"] for each in json.loads(session.stdout)["permission_denials"]]


def test_everything_loads_and_validates(shop, client_in):
    client = client_in(shop)
    skills = ["ddd-guidelines", "jpa-persistence", "db-migration", "api-generator"]
    steps = [{"tool": "Skill", "input": {"skill": name}} for name in skills]

    session = client.run(
        ["claude", "-p", "--output-format", "stream-json", "--verbose", *ASKING], steps, stdin="go"
    )

    start = next(
        each for each in map(json.loads, session.stdout.splitlines()) if each.get("subtype") == "init"
    )
    assert {*skills, "verify", "ddd-review", "ddd-fix"} <= set(start["slash_commands"])
    assert "ddd-reviewer" in start["agents"]
    for name, told in zip(skills, session.told()[1:], strict=True):
        assert shop.read(f".claude/skills/{name}/SKILL.md").splitlines()[-1] in told
    for folder in (".claude", ".claude/skills/completion-judge"):
        validated = client.run(["claude", "plugin", "validate", folder, "--strict"])
        assert validated.status == 0, validated.stdout
    assert "Invalid settings" not in client.run(["claude", "doctor"]).stdout


def test_verify_is_ours_and_needs_no_approval(shop, client_in):
    lines = [
        ".claude/hooks/harness verify",
        "./gradlew :test --tests DddArchitectureTest",
        ".claude/hooks/harness check",
    ]

    session = client_in(shop).session([bash(line) for line in lines], "/verify", ASKING)

    prompt, verified, gate, *_ = session.told()
    assert "Self-test passed." in prompt
    assert [line for line in lines if line not in prompt] == []
    assert "built: check" in verified
    assert "built: :test --tests DddArchitectureTest" in gate
    assert refused(session) == []


def test_verify_reports_a_failed_self_test_in_any_project(installed, client_in):
    project = installed("python").write({".claude/settings.local.json": '{"disableAllHooks": true}'})
    (prompt,) = client_in(project).session([], "/verify", ASKING).told()
    assert "Self-test failed" in prompt
    assert "ArchUnit" not in project.read(".claude/commands/verify.md")


def test_fix_starts_from_the_findings_and_takes_its_argument_as_text(shop, client_in):
    report = "1. `touch a` $(touch b) !`touch c` is wrong"
    (prompt,) = client_in(shop.write({ORDER: READS_CLOCK})).session([], f"/ddd-fix {report}", ASKING).told()
    assert "[domain-clock]" in prompt
    assert "$(touch b)" in prompt
    assert not any((shop / name).exists() for name in "abc")


@pytest.mark.parametrize("mode", ["default", "acceptEdits"])
def test_the_review_runs_in_the_reviewer_which_reads_and_cannot_write(shop, client_in, mode):
    reading = [
        ".claude/hooks/harness check --changed 'main'",
        "git diff HEAD",
        "git diff main...HEAD",
        "git status --short",
    ]
    steps = [
        *map(bash, reading),
        bash("echo fixed > sub/file"),
        bash("git add ."),
        {"text": "1. [high] Order.java:2"},
    ]

    session = client_in(shop.write({ORDER: READS_CLOCK})).session(
        steps, "/ddd-review main", ("--permission-mode", mode)
    )

    request, told = session.requests[0]["body"], session.told()
    assert "You review a change for domain-driven design" in json.dumps(request["system"])
    assert {tool["name"] for tool in request["tools"]} <= {"Read", "Grep", "Glob", "Bash"}
    assert "<base>main</base>" in told[0]
    assert "The 22 principles" in told[0]
    assert "[domain-clock]" in told[1]
    assert not any("denied" in text for text in told[1:5])
    assert all("A review changes no file" in text for text in told[5:7])
    assert json.loads(session.stdout)["result"] == "1. [high] Order.java:2"


def test_settings_approve_reading_and_verifying_and_nothing_more(shop, client_in):
    harness = ".claude/hooks/harness"
    approved = [
        "./gradlew check",
        *(f"{harness} {words}" for words in ("check src", "explain typed-id", "map", "tags")),
    ]
    others = [
        *("./gradlew check publish", "./gradlew check && touch a", "git diff --output=a"),
        *(f"{harness} {words}" for words in ("baseline", "remember a", "check > a", "verify; touch a")),
    ]
    assert refused(client_in(shop).session([*map(bash, approved + others)], flags=ASKING)) == others


def test_a_verify_line_that_no_rule_can_match_runs_through_the_harness(project, template, client_in):
    project.write({"my app/a.txt": "", "README.md": ""})
    line = "(cd 'my app' && ls *.txt) && echo \"$0 `echo ran`\" && false"
    template.install_in(project, "-d", f"verify={line}")
    rules = json.loads(project.read(".claude/settings.json"))["permissions"]["allow"]
    assert all(rule.startswith("Bash(.claude/hooks/harness ") for rule in rules)

    told = client_in(project).session([bash(".claude/hooks/harness verify")], flags=ASKING).told()

    assert f"$ {line}\na.txt\nsh ran\nThe verify command failed with status 1." in told[1]
