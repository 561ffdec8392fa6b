"""The interview as a person meets it. Where a model is called, it is the real client on the scripted API."""

import json

import pytest

from scaffolder.interview.topics import TOPICS
from tests.scaffolding.interview.records import records
from tests.support.client import structured
from tests.support.terminal import CLEAR, CTRL_C, CTRL_D, ENTER, KILL, at_terminal

WRITE = ("(y/N)", "y" + ENTER)


def basics(first=1, last=7):
    return [(f"{n}/7", f"{CLEAR}answer {n}{ENTER}") for n in range(first, last + 1)]


def scores(others, **special):
    verdicts = {
        key: {"score": special.get(key, others), "reason": f"why {key}", "question": f"More on {key}?"}
        for key in TOPICS
    }
    return structured(**verdicts)


def reply(topic, answer):
    return f"More on {topic}?", answer + ENTER


@pytest.fixture
def quick(project):
    def run(dialogue, *options):
        return project.run(*at_terminal(["scaffolder", "interview", "--quick", *options], dialogue))

    return run


@pytest.fixture
def scored(project, client_in):
    def run(dialogue, steps, *options):
        return client_in(project).run(at_terminal(["scaffolder", "interview", *options], dialogue), steps)

    return run


def test_detected_defaults_and_korean(project, quick):
    manifest = {"name": "shop", "description": "Sells tea online", "scripts": {"test": "node --test"}}
    project.write({"package.json": json.dumps(manifest), "index.js": "", "fly.toml": "", "doc/a.md": ""})
    pasted = "\x1b[200~운영 DB 삭제\r\n# 강제 푸시\x1b[201~"
    keys = ["", "찻집 손님둘\x7f들", "", "", pasted, "毎日100件", ""]

    done = quick([*((f"{n}/7", typed + ENTER) for n, typed in enumerate(keys, 1)), WRITE])

    assert done.returncode == 0, done.stdout
    assert project.read("CLAUDE.md") == (
        "<!-- interview:begin -->\n\n## About this project\n\n"
        "- **Purpose:** Sells tea online\n- **Users:** 찻집 손님들\n- **Deployment:** Fly.io\n"
        "- **Never:** 운영 DB 삭제\n  \\# 강제 푸시\n- **Success:** 毎日100件\n"
        "- **Test command:** `npm test`\n\n<!-- interview:end -->\n"
    )
    assert done.stdout.index("+- **Users:** 찻집 손님들") < done.stdout.index("(y/N)")
    assert "찻집 손님들" in records(project, "doc")[0]


def test_no_way_of_stopping_loses_an_answer(project, quick):
    interrupted = quick([*basics(1, 2), ("3/7", "half ty" + CTRL_C)])
    assert (interrupted.returncode, "Your answers are saved" in interrupted.stdout) == (130, True)
    ended = quick([("3/7", "ped" + ENTER), ("4/7", CTRL_D)])
    assert (ended.returncode, "1/7" in ended.stdout, "Traceback" in ended.stdout) == (130, False, False)
    assert quick([*basics(4, 5), ("6/7", KILL)]).returncode == 137
    assert quick([*basics(6, 7), ("(y/N)", ENTER)]).returncode == 0
    previewed = quick([], "--dry-run")
    assert "+- **Deployment:** half typed" in previewed.stdout
    assert list(project.root.iterdir()) == []

    offered = [(f"{n}/7", "!" + ENTER if n == 2 else ENTER) for n in range(1, 8)]
    assert quick([*offered, WRITE], "--restart").returncode == 0

    lines = [line.partition("** ")[2] for line in project.read("CLAUDE.md").splitlines() if "**" in line]
    assert lines == ["answer 1", "answer 2!", "half typed", "answer 4", "answer 5", "answer 6", "`answer 7`"]
    assert "Resuming" not in quick([("1/7", CTRL_C)]).stdout


def test_a_second_interview_offers_the_section_as_it_was_edited(project, quick):
    section = (
        "<!-- interview:begin -->\n\n## Us\n\nRead this first.\n\n"
        "* **Purpose**: Tea, as @docs/vision.md says\n"
        "- **Users:** Shops\n  - Which? Small ones\n"
        "- **Priority:** Speed\n  - Of what? Checkout\n"
        "- **Success:** Profit\n- **Owner:** the tea team\n\n<!-- interview:end -->\n"
    )
    project.write({"CLAUDE.md": section + "After.\n"})
    dialogue = [
        *[("1/7", ENTER), ("2/7", " and cafes" + ENTER), ("(Y/n)", ENTER), ("3/7", "Fly" + ENTER)],
        *[("4/7", CLEAR + "Safety" + ENTER), ("(Y/n)", "n" + ENTER), ("5/7", ENTER)],
        *[("6/7", CLEAR + ENTER), ("7/7", ENTER), WRITE],
    ]

    assert quick(dialogue).returncode == 0

    assert project.read("CLAUDE.md") == (
        "<!-- interview:begin -->\n\n## Us\n\nRead this first.\n\n"
        "* **Purpose**: Tea, as @docs/vision.md says\n"
        "- **Users:** Shops and cafes\n  - Which? Small ones\n- **Deployment:** Fly\n"
        "- **Priority:** Safety\n- **Owner:** the tea team\n\n<!-- interview:end -->\nAfter.\n"
    )
    assert all(lost in records(project)[0] for lost in ("Replaces: Speed", "Checkout", "Replaces: Profit"))


def test_standard_follows_up_on_the_weakest_until_the_target(project, scored):
    steps = [scores(7, test=2, deployment=4, success=4), scores(7, priority=8, test=9)]

    done = scored([*basics(), reply("test", "make check"), reply("success", "매출 두 배"), WRITE], steps)

    assert done.status == 0, done.stdout
    assert "Clarity: 60% (target 72%)" in done.stdout
    assert "Clarity is 72%, which meets the target of 72%." in done.stdout
    assert "why purpose" in done.stdout
    assert len(done.requests) == 2
    assert "매출 두 배" in done.told()[1]
    assert "- **Success:** answer 6\n  - More on success? → 매출 두 배\n" in project.read("CLAUDE.md")
    assert "- Test command: 2/10. why test" in records(project)[0]


@pytest.mark.parametrize(("depth", "rounds", "target"), [("--standard", 2, 72), ("--deep", 4, 82)])
def test_rounds_are_capped_and_only_deep_adds_pressure(project, scored, depth, rounds, target):
    challenge = {"topic": "users", "assumption": "Shops want this.", "question": "Well, " * 50 + "who?"}
    steps = [*[scores(7)] * (rounds + 1), structured(**challenge)]
    dialogue = basics()
    for number in range(1, rounds + 1):
        mark = f"Round {number}/{rounds}"
        dialogue += [(f"{mark}, Purpose", f"more {number}{ENTER}"), (f"{mark}, Success", ENTER)]
    pressure = [("who?", "Three shops" + ENTER)] if depth == "--deep" else []

    done = scored([*dialogue, *pressure, WRITE], steps, depth)

    assert done.status == 0, done.stdout
    assert len(done.requests) == rounds + 1 + len(pressure)
    assert f"Clarity is 70%, which is short of the target of {target}%." in records(project)[0]
    assert project.read("CLAUDE.md").count("More on purpose?") == rounds
    assert ("who? → Three shops\n" in project.read("CLAUDE.md")) == bool(pressure)


def test_a_failed_scoring_is_said_so_and_the_next_run_goes_on(project, scored):
    dialogue = [*basics(), reply("purpose", "Tea"), reply("success", "Sales"), ("(y/N)", ENTER)]
    failed = scored(dialogue, [scores(5), {"http": 429}])
    assert failed.status == 1, failed.stdout
    assert "rate or usage limit" in failed.stdout
    assert "Partly scored: clarity was 50% before the last answers" in failed.stdout
    assert project.snapshot() == {}

    done = scored([WRITE], [scores(9)])

    assert (done.status, len(done.requests)) == (0, 1), done.stdout
    assert "More on purpose? → Tea" in project.read("CLAUDE.md")
    assert "Clarity is 90%" in records(project)[0]


def test_ctrl_c_while_the_model_works(project, scored, quick):
    stopped = scored([*basics(), ("Scoring the answers", CTRL_C)], [{**scores(9), "delay": 30}])

    assert stopped.status == 130, stopped.stdout
    assert quick([WRITE]).returncode == 0
    assert "answer 7" in project.read("CLAUDE.md")


def test_a_changed_answers_file_is_scored_again_and_keeps_the_follow_ups(project, scored):
    project.write({"a.json": json.dumps(dict.fromkeys(TOPICS, "first"))})
    dialogue = [reply("purpose", "Tea"), reply("success", "")]
    assert scored(dialogue, [scores(5), scores(9)], "--answers", "a.json", "--dry-run").status == 0
    project.write({"a.json": json.dumps(dict.fromkeys(TOPICS, "second"))})

    done = scored([WRITE], [scores(8)], "--answers", "a.json")

    assert "Clarity is 80%" in done.stdout
    assert "- **Purpose:** second\n  - More on purpose? → Tea\n" in project.read("CLAUDE.md")


def test_a_damaged_draft_is_set_aside(project, quick, tmp_path):
    project.env["HARNESS_CACHE_DIR"] = str(tmp_path / "cache")
    quick([*basics(1, 1), ("2/7", CTRL_C)])
    (draft,) = (tmp_path / "cache").rglob("draft.json")
    draft.write_text("{broken")

    assert "cannot be read" in quick([("1/7", CTRL_C)]).stdout
    assert draft.with_suffix(".damaged").read_text() == "{broken"
