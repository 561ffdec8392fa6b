import json

import pytest

from runtime.protection import approvals
from runtime.workspace import Workspace

OLD = "src/main/java/com/acme/Old.java"
EXCEPTION = '@AllowViolation(rule = "typed-id", reason = "legacy")'


@pytest.mark.parametrize(
    ("name", "what"),
    [
        (".claude/harness.toml", "the harness config"),
        (".claude/harness.local.toml", "the personal harness config"),
        (".claude/harness-baseline.txt", "the baseline"),
        (".claude/hooks/runtime/start.py", "the hooks"),
        (".claude/hooks/custom/Stop/new.sh", "the hooks"),
        ("src/test/java/com/acme/architecture/DddRules.java", "the ArchUnit rules"),
        ("app/src/test/kotlin/com/acme/architecture/rules/New.kt", "the ArchUnit rules"),
    ],
)
def test_an_edit_to_the_guard_goes_to_the_user(shop, name, what):
    assert what in shop.write(name).ask


@pytest.mark.parametrize(
    "name",
    [".claude/skills/a/SKILL.md", "src/main/java/com/acme/architecture/A.java", "docs/architecture/a.md"],
)
def test_its_neighbours_do_not(shop, name):
    assert shop.write(name).silent


@pytest.mark.parametrize(
    ("old", "new", "asks"),
    [
        ('"opus"', '"sonnet"', False),
        ('"model"', '"env": {"CI": "1"}, "model"', False),
        ('{"Stop": []}', "{}", True),
        ('"model"', '"disableAllHooks": true, "model"', True),
        ('"model"', '"env": {"HARNESS_PYTHON": "false"}, "model"', True),
        ('"model"', '/* comment */ "model"', True),
    ],
)
def test_settings_count_for_their_wiring_alone(shop, old, new, asks):
    assert bool(shop.edit(".claude/settings.json", old, new).ask) is asks


@pytest.mark.parametrize(
    ("name", "text", "asks"),
    [
        (OLD, f"{EXCEPTION}\nclass Old {{ int more; }}", False),
        (OLD, '\r\n@AllowViolation(\r\n\trule="typed-id",\r\n\treason="legacy")\r\nclass Old {}', False),
        (OLD, "class Old {}", False),
        (OLD, f"{EXCEPTION} class Old {{ {EXCEPTION} long id; }}", True),
        (OLD, EXCEPTION.replace("typed-id", "domain-clock"), True),
        ("A.java", '@com.acme.AllowViolation(reason = "see (a@b)", rule = "x") class A {}', True),
        ("A.kt", 'class A(@field:AllowViolation("typed-id", "why") val id: Long)', True),
        (
            "A.java",
            f"// {EXCEPTION}\n/** {EXCEPTION} */ class A {{ String s = {json.dumps(EXCEPTION)}; }}",
            False,
        ),
        ("A.java", "import com.acme.AllowViolation;", False),
        ("app.py", "print(1)  # harness-allow no-print: a command line tool", True),
        ("guide.md", f"{EXCEPTION} or `# harness-allow no-print: why`", False),
    ],
)
def test_only_a_new_exception_goes_to_the_user(shop, name, text, asks):
    assert bool(shop.write(name, text).ask) is asks


def test_an_exception_that_an_edit_completes_is_seen(shop):
    assert '"domain-clock"' in shop.edit(OLD, "typed-id", "domain-clock").ask


def test_an_edit_of_every_occurrence_is_seen_beyond_the_first(guard):
    guard.project.write({OLD: f"// typed-id is old debt\n{EXCEPTION} class Old {{}}"})
    edit = {"file_path": str(guard.project / OLD), "old_string": "typed-id", "new_string": "domain-clock"}
    assert guard.call("Edit", edit).silent
    assert guard.call("Edit", edit | {"replace_all": True}).ask


def test_a_change_is_approved_once_the_call_that_asked_has_run(guard):
    name, project = ".claude/harness.toml", guard.project
    workspace = Workspace.open(project.root, project.env)

    assert guard.write(name, "# one").ask
    project.write({name: "# one"})
    assert not approvals.is_approved(workspace, name)
    guard.write(name, "# one", event="PostToolUse")
    assert approvals.is_approved(workspace, name)

    project.write({name: "# two"})
    guard.shell("python weaken.py", event="PostToolUse")
    assert not approvals.is_approved(workspace, name)


def test_an_approved_command_covers_what_it_deleted_and_no_more(guard):
    project = guard.project.write({".claude/hooks/custom/a.sh": "a", ".claude/harness.toml": ""})
    workspace = Workspace.open(project.root, project.env)

    assert guard.shell("rm -r .claude/hooks/custom").ask
    (project / ".claude/hooks/custom/a.sh").unlink()
    (project / ".claude/harness.toml").unlink()
    guard.shell("rm -r .claude/hooks/custom", event="PostToolUse")

    assert approvals.is_approved(workspace, ".claude/hooks/custom/a.sh")
    assert not approvals.is_approved(workspace, ".claude/harness.toml")
