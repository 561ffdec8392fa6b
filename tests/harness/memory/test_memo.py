import pytest

from runtime.memo import folding
from runtime.workspace import Workspace

STATUS = ".harness/status.md"
SLOT = ".harness/agents/reviewer.md"
TEXT = "# Status\n\n## Objective\n\nShip refunds\n\n## Team Decisions\n\n- Use cents\n- No floats\n"
REVIEWER = {"agent_id": "a1", "agent_type": "reviewer"}


@pytest.fixture
def team(shop):
    return shop.write({STATUS: TEXT, SLOT: "## Current Task\n\nReview rounding\n"})


def long_slot(newline="\n"):
    done = "".join(f"- Step {number}\n  detail {number}\n" for number in range(110))
    return f"## Current Task\n\nNow\n\n## Accomplishments\n\n{done}\n## Issues\n\n- Open\n".replace(
        "\n", newline
    )


def archive(project):
    (path,) = project.root.glob(".harness/archive/reviewer-????-??-??.md")
    return path.relative_to(project.root).as_posix()


def test_the_memo_is_off_until_it_is_started(shop):
    assert shop.hook("SubagentStart", **REVIEWER).silent
    assert shop.before_edit(SLOT, "x").silent
    assert "memo init" in shop.harness("memo", "show").stderr
    shop.harness("memo", "init")
    assert "## Objective\n\n## Phase Progress\n\n## Team Decisions" in shop.read(STATUS)
    shop.write({STATUS: TEXT}).harness("memo", "init")
    assert TEXT in shop.harness("memo", "show").stdout
    assert "Ship refunds" in shop.hook("SessionStart", source="compact").context


def test_an_answer_turns_it_on(project, template):
    assert template.scaffolder(project, "init", "--defaults", "-d", "memo=true").returncode == 0
    assert "The memo is on" in project.hook("SessionStart", source="startup").context
    assert "Only the lead" in project.before_edit(STATUS, TEXT, **REVIEWER).block


def test_each_file_has_one_writer(team):
    assert team.before_edit(STATUS, TEXT + "- More\n", agent_type="a main session").silent
    assert team.before_edit(SLOT, "mine", **REVIEWER).silent
    assert team.before_shell(f"cat {STATUS} && echo done >> {SLOT}", **REVIEWER).silent
    assert "Only the lead" in team.before_edit(STATUS, TEXT, **REVIEWER).block
    assert "Only the lead" in team.before_edit(STATUS, TEXT, agent_id="a2", agent_type="lead").block
    assert "Only the lead" in team.before_shell("cd .harness && date >> status.md", **REVIEWER).block
    assert "another agent's slot" in team.before_edit(SLOT, "not mine").block
    assert "history" in team.before_edit(".harness/archive/reviewer-2025-03-04.md", "", **REVIEWER).block


def test_a_decision_stays(team):
    edit = {"file_path": str(team / STATUS), "old_string": "- Use cents\n", "new_string": ""}
    assert "Use cents" in team.hook("PreToolUse", tool_name="Edit", tool_input=edit).block
    assert "No floats" in team.before_edit(STATUS, TEXT.replace("No floats", "Floats")).block
    assert team.before_edit(STATUS, TEXT.replace("cents", "centsimal")).block
    assert team.before_edit(STATUS, TEXT.replace("- Use cents", "* ~~Use cents~~ Use decimals")).silent
    assert team.before_shell(f'echo "- $(date) More" >> {STATUS}').silent
    for command in (f"echo x > {STATUS}", f"sed -i /cents/d {STATUS}", f"rm {STATUS}", "rm -r .harness"):
        assert team.before_shell(command).block, command


def test_secrets_are_refused_in_memory_files_only(team):
    leak = "PGPASSWORD=sesame"
    assert "a password" in team.before_edit(SLOT, leak, **REVIEWER).block
    assert "a password" in team.before_edit("docs/CLAUDE.md", leak).block
    assert "a password" in team.before_shell(f"cat >> {STATUS} <<EOF\n$(date) {leak}\nEOF").block
    assert team.before_edit("compose.yml", leak).silent
    assert team.before_shell(f"{leak} psql; echo ok >> CLAUDE.md").silent


def test_agents_of_one_type_get_a_slot_each(team):
    second, third = ({**REVIEWER, "agent_id": name} for name in ("a2", "a3"))
    told = team.hook("SubagentStart", **REVIEWER).context
    assert all(text in told for text in (SLOT, "Review rounding", "Use cents"))
    assert "reviewer-2.md" in team.hook("SubagentStart", **second).context
    assert "Yours is .harness/agents/reviewer-2.md" in team.before_edit(SLOT, "x", **second).block
    team.hook("SubagentStop", **REVIEWER)
    assert "Review rounding" in team.hook("SubagentStart", **third).context


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_long_slot_is_folded(team, newline):
    text = long_slot(newline)
    assert "55 entries moved" in team.after_edit(SLOT, text, **REVIEWER).context
    start, middle = text.index("- Step 0"), text.index("- Step 55")
    line = f'- 55 earlier entries, up to "Step 54", are in {archive(team)}{newline}'
    assert team.read(SLOT) == text[:start] + line + text[middle:]
    assert team.read(archive(team)).endswith(text[start:middle].replace("\r\n", "\n"))
    assert team.harness("memo", "fold").stdout == "No slot needs folding.\n"


def test_a_fold_that_is_cut_short_loses_and_doubles_nothing(team, monkeypatch):
    write = folding.write_verbatim

    def die_at_the_slot(path, text):
        if path == team / SLOT:
            raise SystemExit
        write(path, text)

    team.write({SLOT: long_slot()})
    monkeypatch.setattr(folding, "write_verbatim", die_at_the_slot)
    with pytest.raises(SystemExit):
        folding.fold(team / SLOT, Workspace.open(team.root, team.env))
    assert team.read(SLOT) == long_slot()
    team.harness("memo", "fold")
    both = team.read(archive(team)) + team.read(SLOT)
    assert [both.count(f"- Step {number}\n") for number in range(110)] == [1] * 110
