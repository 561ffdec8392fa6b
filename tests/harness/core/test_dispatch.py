import json

import pytest


def test_a_denial_wins_and_a_crash_cancels_nothing(hooked, add_handler):
    add_handler("a_asks", "return Decision(ask='sure?', context='from a')")
    add_handler("b_crashes", "raise KeyError('oops')")
    add_handler("c_denies", "return Decision(block='no')")

    answer = hooked.before_shell("ls")

    assert (answer.block, answer.ask) == ("no", "")
    assert "from a" in answer.context
    for text in (answer.context, answer.notice):
        assert "b_crashes failed" in text
        assert "KeyError: 'oops'" in text


def test_a_crash_at_stop_tells_the_user_and_lets_the_turn_end(hooked, add_handler):
    add_handler("crashes", "raise KeyError('oops')")
    answer = hooked.hook("Stop")
    assert "crashes failed" in answer.notice
    assert (answer.block, answer.context) == ("", "")


@pytest.mark.parametrize("file", [".claude/harness.toml", ".claude/harness.local.toml"])
def test_a_hook_can_be_switched_off(hooked, add_handler, file):
    add_handler("denies", "return Decision(block='no')")
    assert hooked.before_shell("ls").block == "no"
    hooked.write({file: "[hooks]\ndenies = false\n"})
    assert hooked.before_shell("ls").silent


def test_output_stays_within_what_the_client_passes_on(hooked, add_handler):
    add_handler("talks", "return Decision(context='\\U0001f600' * 6000)")
    context = hooked.before_shell("ls").context
    assert len(context.encode("utf-16-le")) <= 20_000
    assert context.endswith("limit]")


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        pytest.param("", "not JSON", id="empty"),
        pytest.param("[]", "no hook_event_name", id="not an object"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
    ],
)
def test_a_bad_event_is_reported(hooked, event, cause):
    done = hooked.harness("hook", "PreToolUse", stdin=event)
    assert (done.returncode, done.stderr) == (0, "")
    assert cause in json.loads(done.stdout)["systemMessage"]


def test_an_event_past_the_limit_is_reported_to_both(hooked):
    answer = hooked.before_edit("big.txt", "x" * 65 * 2**20)
    assert "limit of 64 MB" in answer.context
    assert "limit of 64 MB" in answer.notice


@pytest.mark.parametrize("tool_input", [None, [], {"file_path": 3, "command": {}}])
def test_every_field_of_an_event_is_optional(hooked, tool_input):
    for tool in ("Write", "Bash"):
        for event in ("PreToolUse", "PostToolUse"):
            assert hooked.hook(event, tool_name=tool, tool_input=tool_input).silent


def test_an_edit_in_a_worktree_is_judged_in_that_worktree(hooked, add_handler, tmp_path):
    add_handler("where", "return Decision(context=str(workspace.root))")
    hooked.commit().git("worktree", "add", "-q", ".claude/worktrees/task")
    hooked.git("init", "-q", tmp_path / "other")

    assert hooked.before_edit(".claude/worktrees/task/a.txt").context == str(
        hooked / ".claude/worktrees/task"
    )
    assert hooked.before_edit(tmp_path / "other/a.txt").context == str(hooked.root)


def test_a_worktree_without_the_harness_files_uses_the_main_checkouts_config(hooked):
    hooked.write({".gitignore": ".claude/\n", ".claude/harness.toml": '[protect]\npaths = ["a.txt"]'})
    hooked.commit().git("worktree", "add", "-q", ".claude/worktrees/task")
    assert "a.txt" in hooked.before_edit(".claude/worktrees/task/a.txt").block
