"""Memory as the real Claude Code client sends it to the model."""

import json

import pytest

from runtime.memory.compaction import PERCENT
from tests.support.client import TOOLS_ALLOWED, bash, structured, write

SMALL, LARGE = "claude-sonnet-4-5", "opus"  # 200k and 1M tokens
STATUS = "# Status\n\n## Objective\n\nShip partial refunds\n\n## Team Decisions\n\n- Use cents\n"
# The client writes its transcript a moment after each answer.
PAUSE = {"delay": 0.3}


def using(tokens):
    return {**bash("true"), "usage": {"input_tokens": tokens}, **(PAUSE if 90_000 < tokens < 100_000 else {})}


def run(client, model, counts, flags=(), **options):
    steps = [bash("true"), bash("true"), *map(using, counts)]
    return client.session(steps, flags=[*TOOLS_ALLOWED, "--model", model, *flags], **options)


def compacted_at(client, model, counts, **options):
    """The first of the reported counts that a compaction followed."""
    lanes = [request["lane"] for request in run(client, model, counts, **options).requests]
    return counts[lanes.index("compact") - 3] if "compact" in lanes else None


def test_a_compaction_and_a_new_session_lose_nothing(installed, client_in):
    project = installed("python").write({".harness/status.md": STATUS})
    project.harness("remember", "--confidence", "2", "Refund tests need the fake clock")
    client = client_in(project.commit())
    counts = [50_000, 95_000, 96_000, 97_000, 109_000, 20_000, 21_000]
    first = run(client, SMALL, counts, summary="Rounding is done. DB_PASSWORD=sesame")

    turn = [request["lane"] for request in first.requests].index("compact")
    assert "every decision with its reason" in first.told("compact")[0]
    warned = [number for number, text in enumerate(first.told()) if "Save your state" in text]
    assert len(warned) == 1
    assert warned[0] < turn
    after_compaction = json.dumps(first.requests[turn + 1]["body"])
    (new_session,) = client.session([]).told()
    for text in ("@harness-inference", "Rounding is done.", "need the fake clock", "Ship partial refunds"):
        assert text in after_compaction
        assert text in new_session
    assert "sesame" not in new_session
    assert project.git("status", "--porcelain") == ""


def test_an_agent_that_only_reads_is_warned_too(installed, client_in):
    project = installed("python")
    read = {
        "tool": "Read",
        "input": {"file_path": str(project / "CLAUDE.md")},
        "usage": {"input_tokens": 330_000},
    }
    assert "Save your state" in "".join(client_in(project).session([read | PAUSE] * 3).told())


def test_where_compaction_starts(installed, client_in):
    project = installed("python")
    client = client_in(project)
    assert compacted_at(client, SMALL, [107_000, 109_000]) == 109_000
    assert compacted_at(client, LARGE, [366_000, 368_000]) == 368_000
    project.write({".claude/harness.toml": "[memory]\ncompact_at = 30\n"})
    assert compacted_at(client, SMALL, [53_000, 55_000]) == 55_000
    assert compacted_at(client, LARGE, [293_000, 295_000]) == 295_000
    project.write({".claude/harness.toml": "[memory]\ncompact_at = 0\n"})
    assert compacted_at(client, LARGE, [295_000, 366_000, 368_000]) == 368_000


@pytest.mark.parametrize(
    ("settings", "options", "thousands"),
    [
        ({}, {"env": {PERCENT: "70"}}, 686),
        ({"env": {PERCENT: "70"}}, {}, 686),
        ({"autoCompactWindow": 500_000}, {}, 467),
        ({}, {"flags": ["--autocompact", "500k"]}, 467),
    ],
)
def test_the_users_own_value_wins_over_ours(installed, client_in, settings, options, thousands):
    project = installed("python")
    project.hook("SessionStart", source="startup")
    client = client_in(project)
    (client.config / "settings.json").write_text(json.dumps(settings))
    counts = [(thousands - 1) * 1000, (thousands + 1) * 1000]
    assert compacted_at(client, LARGE, counts, **options) == counts[1]


def test_the_remember_command_passes_text_intact(installed, client_in):
    project = installed("python")
    lesson = "Quote \"$HOME\" and '$1', never $(touch ran) or !`touch ran`\nsecond line: $ARGUMENTS {{ x }}"
    call = f".claude/hooks/harness remember --confidence 3 - <<'END_OF_LESSON'\n{lesson}\nEND_OF_LESSON"
    session = client_in(project).session(
        [bash(call)], f"/remember {lesson}", ["--permission-mode", "default"]
    )
    assert "<<'END_OF_LESSON'" in session.told()[0]
    assert lesson in session.told()[0]
    assert lesson.replace("\n", "\n  ") in project.read(".harness/lessons.md")
    assert not (project / "ran").exists()


def test_a_terminal_asks_the_model_to_rate_and_to_summarise(installed, client_in):
    project = installed("python")
    client, harness = client_in(project), project / ".claude/hooks/harness"
    rating = structured(confidence=3)
    assert "Rated 3 of 10" in client.run([harness, "remember", "Use the fake clock"], [rating]).stdout

    client.session([{"text": "I chose half-up rounding."}], "Fix the refunds")
    notes = {"state": ["Rounding chosen"], "patterns": [], "next_steps": ["Test it"], "cautions": []}
    done = client.run([harness, "compact"], [structured(**notes)])
    assert "user: Fix the refunds\n\nassistant: I chose half-up rounding." in done.told()[0]
    assert "## Next steps\n\n- Test it" in project.hook("SessionStart", source="startup").context


def test_a_subagent_writes_its_slot_and_not_the_status(installed, client_in):
    project = installed("python").write({".harness/status.md": STATUS})
    slot = ".harness/agents/general-purpose.md"
    steps = [write(project / slot, "## Current Task\n"), bash("echo '- Mine' >> .harness/status.md")]
    steps.append(using(400_000))
    task = {"description": "help", "prompt": "Do a part", "run_in_background": False}
    session = client_in(project).session([{"tool": "Agent", "input": task, "sub": steps}])
    told = session.told("subagent")
    assert slot in told[0]
    assert "Only the lead" in told[2]
    lanes = [request["lane"] for request in session.requests]
    after_its_compaction = json.dumps(session.requests[lanes.index("compact") + 1]["body"])
    assert (slot in after_its_compaction, "You are the lead" in after_its_compaction) == (True, False)
    assert not (project / ".harness/summaries").exists()
    assert (project.read(slot), project.read(".harness/status.md")) == ("## Current Task\n", STATUS)
