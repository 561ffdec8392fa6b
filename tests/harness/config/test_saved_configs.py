import pytest

from runtime import config

TEAM = ".claude/harness.toml"


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        pytest.param(
            '[protect]\npaths = ["자료/**"]'.encode("euc-kr"), "paths[1]: has characters", id="value"
        ),
        pytest.param('[format.commands]\n"é/*" = "fmt"'.encode("latin-1"), "not UTF-8", id="key"),
        pytest.param('[project]\ntype = "Java"', "Did you mean 'java'?", id="type"),
        pytest.param("exclude = " + "[" * 5000, "invalid TOML", id="nesting"),
    ],
)
def test_what_would_leave_a_check_off_is_named(project, content, problem):
    _, (reported,) = config.load(project.write({TEAM: content}).root)
    assert problem in reported


def test_a_rule_with_a_garbled_message_still_holds(project):
    rule = '[[forbidden_commands]]\ncommand = "make deploy"\nmessage = "Défendu"'
    answer = project.add_hooks().write({TEAM: rule.encode("latin-1")}).before_shell("make deploy")
    assert "D\ufffdfendu" in answer.block
    assert "Save the file as UTF-8" in answer.notice


def test_a_rule_may_look_for_garbled_text(project):
    rule = '[[custom_rules]]\nid = "garbled"\nmessage = "No."\nregex = "\ufffd"\npaths = ["*"]'
    assert config.load(project.write({TEAM: rule}).root)[1] == ()


def test_a_link_to_nowhere_is_named(project):
    (project / ".claude").mkdir()
    (project / TEAM).symlink_to("../../shared.toml")
    assert config.load(project.root)[1] == (f"{TEAM}: links to ../../shared.toml, which does not exist.",)
