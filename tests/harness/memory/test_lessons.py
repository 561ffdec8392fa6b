import os
import pty
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

LESSONS = ".harness/lessons.md"
AWKWARD = "Quote \"it\" and 'it': $(date) `id` {{ x }} \\n 한글\n\n- a list\n    indented\n# no heading"


@pytest.fixture
def rules(shop):
    """Where promoted lessons go, for a user who has installed the global level."""
    folder = Path(shop.env["CLAUDE_CONFIG_DIR"])
    (folder / "harness").mkdir(parents=True)
    (folder / "harness/state.json").write_text("{}")
    return folder / "rules/harness-lessons.md"


def remember(project, text, confidence=1):
    done = project.harness("remember", "--confidence", str(confidence), "-", stdin=text)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_lesson_is_dated_kept_intact_and_stored_once(shop):
    assert "Stored in" in remember(shop, AWKWARD)
    assert "Already stored" in remember(shop, AWKWARD.upper() + ".")
    entry = f"- {time.strftime('%Y-%m-%d')}: " + AWKWARD.replace("\n", "\n  ").replace("\n  \n", "\n\n")
    assert shop.read(LESSONS) == f"# Lessons\n\n{entry}\n"
    assert entry in shop.hook("SessionStart", source="startup").context


def test_a_file_edited_by_hand_keeps_its_bytes(shop):
    theirs = b"\xef\xbb\xbf# Ours\r\n\r\n<!-- caf\xe9 -->\r\n* Pin the clock\r\nA plain sentence."
    shop.write({LESSONS: theirs})
    assert "Already stored" in remember(shop, "pin the clock.")
    remember(shop, "New")
    assert (shop / LESSONS).read_bytes() == theirs + time.strftime("\r\n- %Y-%m-%d: New\r\n").encode()
    assert ": New\nA plain sentence.\n* Pin the clock" in shop.hook("SessionStart", source="clear").context


def test_a_secret_is_masked(shop, rules):
    assert "replaced by [secret]" in remember(shop, "Connect with PGPASSWORD=sesame psql", 9)
    for path in (shop / LESSONS, rules):
        assert "PGPASSWORD=[secret] psql" in path.read_text()


def test_forty_at_once_lose_nothing(shop):
    with ThreadPoolExecutor(40) as pool:
        list(pool.map(lambda number: remember(shop, f"Lesson {number}"), range(40)))
    stored = [line.partition(": ")[2] for line in shop.read(LESSONS).splitlines()[2:]]
    assert sorted(stored) == sorted(f"Lesson {number}" for number in range(40))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "no lesson"),
        (["x" * 4001], "4,000"),
        (["--confidence", "11", "x"], "11"),
        (["--undo", "0"], "ids"),
    ],
)
def test_bad_input_is_named(shop, arguments, cause):
    done = shop.harness("remember", *arguments)
    assert (done.returncode, cause in done.stderr, (shop / LESSONS).exists()) == (2, True, False)


def test_without_a_model_it_is_stored_unrated(shop, rules):
    done = shop.harness("remember", "Read the whole trace", env={"PATH": str(shop / "nothing")})
    assert (done.returncode, "not rated" in done.stdout, rules.exists()) == (0, True, False)
    assert "Read the whole trace" in shop.read(LESSONS)


def test_nothing_leaves_the_project_without_the_global_level(shop):
    assert "scaffolder global install" in remember(shop, "General", 10)
    assert not Path(shop.env["CLAUDE_CONFIG_DIR"]).exists()


def test_the_rating_decides_and_promotion_can_be_undone(shop, rules):
    assert "stays in this project" in remember(shop, "Four", 4)
    question = remember(shop, "Seven", 7)
    assert not rules.exists()
    undo_eight = remember(shop, "Eight", 8).split("`")[1]
    undo_seven = shop.run("sh", "-c", question.split("`")[1]).stdout.split("`")[1]
    assert [line[14:] for line in rules.read_text().splitlines()[2:]] == ["Eight", "Seven"]
    assert shop.harness("remember", "--list").stdout.count(f"{undo_eight[-8:]}  Eight") == 2
    shop.run("sh", "-c", undo_eight)
    assert "Eight" not in rules.read_text()
    shop.run("sh", "-c", undo_seven)
    assert not rules.exists()
    assert len(shop.read(LESSONS).splitlines()) == 5


@pytest.mark.parametrize(
    ("typed", "promoted"), [("\n", ""), ("v\nn\n", ""), ("y\n", "Maybe"), ("edit\nBetter\nyes\n", "Better")]
)
def test_a_terminal_is_asked(shop, rules, typed, promoted):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    command = [shop / ".claude/hooks/harness", "remember", "--confidence", "5", "Maybe"]
    shown = subprocess.check_output(command, stdin=terminal, env=shop.env, text=True, timeout=60)
    os.close(keyboard), os.close(terminal)
    assert ("\nMaybe\n" in shown) == typed.startswith("v")
    assert (rules.read_text().split(": ")[1].strip() if rules.exists() else "") == promoted


def test_two_branches_merge_without_a_conflict(installed):
    project = installed("python")
    remember(project, "Base")
    project.commit().git("switch", "-qc", "other")
    remember(project, "Theirs")
    project.commit().git("switch", "-q", "main")
    remember(project, "Ours")
    project.commit().git("merge", "other")
    assert [line[14:] for line in project.read(LESSONS).splitlines()[2:]] == ["Base", "Ours", "Theirs"]
