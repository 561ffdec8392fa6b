"""The end of a turn as the real Claude Code client drives it, in an installed project."""

import pytest

from tests.support.client import bash, write

STAMP = "src/main/java/com/acme/shop/order/domain/Stamp.java"
CLEAN = "package com.acme.shop.order.domain;\n\nclass Stamp { long at() { return 1; } }\n"
BROKEN = CLEAN.replace("1;", "System.nanoTime();")
BY_HEREDOC = bash(f"cat > {STAMP} <<'END'\n{BROKEN}END")
MEND = bash(f"sed -i 's/System.nanoTime()/1/' {STAMP}")
DONE = {"text": "Done."}
CHECKLIST = "Go through this checklist"
ALLOWED = ("--allowedTools", "Bash,Write,Edit,Agent,EnterWorktree")


@pytest.fixture
def shop(installed):
    return installed("gradle")


def times(text, told):
    return sum(text in message for message in told)


def test_a_committed_heredoc_is_caught_and_the_checklist_comes_once(shop, client_in):
    client = client_in(shop)
    steps = [BY_HEREDOC, bash("git add -A && git commit -qm stamp"), DONE, MEND, DONE]
    told = client.session(steps).told()
    assert f"{STAMP}:3:34: error [domain-clock]" in told[3]
    assert (len(told), times("[domain-clock]", told), times(CHECKLIST, told)) == (5, 1, 1)
    assert len(client.session([bash("git status"), DONE]).told()) == 2


def test_a_change_between_the_agents_calls_is_not_held_against_it(shop, client_in):
    read = {"tool": "Read", "input": {"file_path": str(shop / "build.gradle")}}
    a_person_saves = {"meanwhile": {str(shop / STAMP): BROKEN}}
    told = client_in(shop).session([bash("./gradlew test"), read | a_person_saves, DONE]).told()
    assert shop.read(STAMP) == BROKEN
    assert len(told) == 3


def test_an_agent_that_never_mends_is_let_go(shop, client_in):
    session = client_in(shop).session([BY_HEREDOC, *[DONE, bash("git status")] * 8])
    assert (session.status, times("[domain-clock]", session.told())) == (0, 3)


@pytest.mark.parametrize("options", [{}, {"isolation": "worktree"}], ids=["in place", "in a worktree"])
def test_a_subagent_is_sent_back_for_its_own_change(shop, client_in, options):
    task = {"description": "stamp", "prompt": "Add the stamp", "subagent_type": "general-purpose", **options}
    agent = {"tool": "Agent", "input": task, "sub": [BY_HEREDOC, DONE, MEND, DONE]}
    session = client_in(shop).session([agent, {**DONE, "delay": 0.3}], flags=ALLOWED)
    assert ["[domain-clock]" in message for message in session.told("subagent")] == [
        False,
        False,
        True,
        False,
    ]
    assert (times("[domain-clock]", session.told()), times(CHECKLIST, session.told())) == (0, 1)


def test_edits_after_entering_a_worktree(shop, client_in):
    tree = shop / ".claude/worktrees/stamp"
    steps = [
        {"tool": "EnterWorktree", "input": {"name": "stamp"}},
        write(tree / STAMP, BROKEN),
        DONE,
        MEND,
        DONE,
    ]
    told = client_in(shop).session(steps, flags=ALLOWED).told()
    assert ["[domain-clock]" in message for message in told] == [False, False, True, True, False]
    assert not (shop / STAMP).exists()
