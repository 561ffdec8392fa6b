import pytest

from runtime import config

TEAM = ".claude/harness.toml"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('profil = "strict"', "unknown key 'profil'. Did you mean 'profile'?"),
        ('profile = "strikt"', "profile: unknown value 'strikt'. Did you mean 'strict'?"),
        ('[severity]\ndomain-clok = "off"', "unknown rule 'domain-clok'. Did you mean 'domain-clock'?"),
        ('[severity]\ndomain-clock = "error"', "Choose from: block, off, warn."),
        ("[layers.domian]", "layers: unknown key 'domian'. Did you mean 'domain'?"),
        ('[layers.domain]\npackages = ["com/acme"]', "'com/acme' is not a package pattern"),
        ('[thresholds]\naggregate_fields = "12"', "thresholds.aggregate_fields: must be a whole number"),
        ("[thresholds]\naggregate_fields = true", "must be a whole number"),
        ("[thresholds]\naggregate_fields = 0", "must be 1 or more"),
        ('exclude = "legacy"', "exclude: must be a list"),
        ("exclude = [3]", "exclude[1]: must be a string"),
        ('[[forbidden_commands]]\ncommand = "make"', "forbidden_commands[1]: needs message."),
        ("[hooks]\nnothing = false", "unknown hook 'nothing'"),
        ("\nprofile = strict", "line 2"),
        ('profile = "strict"'.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_mistake_is_named_and_the_default_applies(project, text, problem):
    loaded, (reported,) = config.load(project.write({TEAM: text}).root)
    assert reported.startswith(f"{TEAM}: ")
    assert problem in reported
    assert loaded == config.Config()


def test_one_mistake_leaves_the_other_settings_in_force(project):
    project.write({TEAM: 'profile = "strict"\nprofil = 1\n[layers.domain]\npackages = ["..model.."]'})
    loaded, problems = config.load(project.root)
    assert len(problems) == 1
    assert loaded.profile == "strict"
    assert (loaded.layers.domain.segments, loaded.layers.domain.packages) == (("domain",), ("..model..",))


def test_the_team_overrides_what_was_detected(project):
    project.write(
        {
            ".claude/hooks/project.toml": '[project]\ntype = "java"\nverify = "make"',
            TEAM: '[project]\nverify = "make check"',
        }
    )
    facts = config.load(project.root)[0].project
    assert (facts.type, facts.verify) == ("java", "make check")


def test_one_person_cannot_change_the_rules(project):
    project.write({".claude/harness.local.toml": '[severity]\ndomain-clock = "off"'})
    loaded, (problem,) = config.load(project.root)
    assert loaded.severity == {}
    assert "only [hooks]" in problem


def test_a_file_saved_on_windows_reads_the_same(project):
    project.write({TEAM: b'\xef\xbb\xbf# caf\xe9\r\nprofile =\t"strict"\r\n'})
    assert config.load(project.root) == (config.Config(profile="strict"), ())


def test_user_and_agent_hear_of_a_broken_config(hooked):
    answer = hooked.write({TEAM: "profile = "}).hook("UserPromptSubmit", prompt="go")
    assert "invalid TOML" in answer.context
    assert "invalid TOML" in answer.notice


def test_the_agent_hears_of_it_at_once_when_its_own_edit_broke_the_config(hooked):
    assert "invalid TOML" in hooked.after_edit(TEAM, "profile = ").context
    later = hooked.after_edit("notes.txt", "")
    assert ("invalid TOML" in later.notice, later.context) == (True, "")


def test_a_team_rule_id_used_twice_is_reported(project):
    rule = '[[custom_rules]]\nid = "no-todo"\nmessage = "{}"\nregex = "TODO"\npaths = ["*.py"]\n'
    loaded, (problem,) = config.load(project.write({TEAM: rule.format("first") + rule.format("second")}).root)
    assert "'no-todo' is used twice" in problem
    assert [rule.message for rule in loaded.custom_rules] == ["first"]
