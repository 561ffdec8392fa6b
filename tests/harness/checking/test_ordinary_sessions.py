"""Turns in which the agent wrote no code must end without a word."""

import json

import pytest

from tests.harness.checking.shop import CLOCK


@pytest.fixture
def transcript(tmp_path):
    return tmp_path / "session.jsonl"


def stop_after(shop, transcript, tool, **tool_input):
    call = {"type": "tool_use", "name": tool, "input": tool_input}
    transcript.write_text(json.dumps({"message": {"content": [call]}}) + "\n")
    return shop.stop(transcript_path=str(transcript))


def test_moving_the_users_work_about_with_git_is_no_change(shop):
    shop.add("order.domain.Order", CLOCK).add("stock.domain.Bin", CLOCK).write({"notes.md": "a"})
    turns = [
        ["stash -u", "stash pop"],
        ["stash -u"],
        ["stash pop"],
        ["add -A", "commit -m one"],
        ["reset --soft HEAD~1", "commit -m again"],
        ["reset HEAD~1"],
    ]
    for commands in turns:
        shop.prompt()
        for command in commands:
            shop.git(*command.split())
        shop.ran_a_command()
        assert shop.stop().silent, commands

    shop.prompt()
    shop.git("stash", "-u")
    assert "[domain-clock]" in shop.add("order.domain.Order", CLOCK + "int more;").stop().block


def test_what_a_build_and_the_client_leave_behind_brings_no_checklist(shop):
    shop.prompt()
    left = ["build/a.jar", "app.log", "t/__pycache__/a.pyc", ".pytest_cache/v/a", "coverage.xml"]
    shop.write({**dict.fromkeys(left, "a"), ".claude/settings.local.json": "{}"}).ran_a_command()
    assert shop.stop().silent


def test_the_users_edits_during_a_turn_are_theirs(shop, transcript):
    shop.write({".env": "KEY=1"}).prompt()
    shop.write({".env": "KEY=2"}).add("order.domain.Order", CLOCK)
    assert stop_after(shop, transcript, "Read").silent

    shop.prompt()
    shop.ran_a_command(duration_ms=5)
    shop.write({".env": "KEY=3"}).add("stock.domain.Bin", CLOCK)
    answer = stop_after(shop, transcript, "Bash", command="./gradlew test 2>&1 && ls")
    assert not answer.block
    assert ("Bin.java" in answer.notice, ".env" in answer.notice) == (True, False)


@pytest.mark.parametrize(("tool", "command"), [("mcp__ide__replace", ""), ("Bash", "./generate &")])
def test_a_tool_that_no_hook_sees_may_have_made_the_change(shop, transcript, tool, command):
    shop.prompt()
    shop.add("order.domain.Order", CLOCK)
    assert "[domain-clock]" in stop_after(shop, transcript, tool, command=command).block


def test_an_edit_stays_the_agents_when_an_editor_saves_the_file_again(shop, transcript):
    shop.prompt()
    shop.edit("order.domain.Order", CLOCK)
    shop.add("order.domain.Order", "\n" + CLOCK)
    assert "[domain-clock]" in stop_after(shop, transcript, "Edit").block


def test_another_sessions_edit_is_not_this_ones(shop):
    shop.prompt()
    shop.prompt(session_id="other")
    shop.edit("order.domain.Order", CLOCK, session_id="other")
    shop.ran_a_command()
    assert shop.stop().silent
    assert "[domain-clock]" in shop.stop(session_id="other").block
