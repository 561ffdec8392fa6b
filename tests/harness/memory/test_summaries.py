import os
import time

from runtime import protocol
from tests.support.project import Project


def compacted(project, text, session="one", **fields):
    return project.hook("PostCompact", compact_summary=text, session_id=session, **fields)


def start(project, source="startup"):
    return project.hook("SessionStart", source=source, session_id="later").context


def saved(project):
    return sorted((project / ".harness/summaries").glob("*/*.md"))


def test_a_fresh_project_gets_a_short_reminder(shop):
    for source in ("startup", "compact"):
        told = start(shop, source)
        assert len(told) < 2000
        for word in ("@harness-inference", "@harness-decision", "payments, security, public APIs, deletion"):
            assert word in told
    shop.write({".claude/harness.toml": '[memory]\nask_first = ["invoices"]\n'})
    assert "touches: invoices." in start(shop)


def test_a_summary_is_masked_ignored_and_given_with_its_age(shop):
    compacted(shop, "<analysis>notes on <summary></analysis>\n<summary>Use PASSWORD=sesame here</summary>")
    (path,) = saved(shop)
    assert path.read_text() == "Use PASSWORD=[secret] here\n"
    assert shop.git("status", "--porcelain") == ""
    os.utime(path, (time.time() - 7300,) * 2)
    told = start(shop, "clear")
    assert "2 hours ago" in told
    assert "Use PASSWORD=[secret] here" in told
    assert "[secret]" not in start(shop, "compact")


def test_each_branch_gets_its_latest_and_sessions_keep_their_own(shop):
    compacted(shop, "FIRST")
    compacted(shop, "SECOND", session="two")
    compacted(shop, "OF A SUBAGENT", agent_id="a1")
    assert [path.read_text() for path in saved(shop)] == ["FIRST\n", "SECOND\n"]
    shop.git("switch", "-qc", "feature/환불")
    assert "SECOND" not in start(shop)
    compacted(shop, "THIRD")
    shop.git("switch", "-q", "main")
    assert start(shop).endswith("\nSECOND")


def test_memory_outlasts_a_worktree(shop, tmp_path):
    shop.write({".harness/lessons.md": "- Not committed yet\n"})
    shop.git("worktree", "add", "-q", "-b", "side", str(tmp_path / "side [1]"))
    side = Project(tmp_path / "side [1]", shop.env)
    compacted(side, "ON THE SIDE")
    assert "Not committed yet" in start(side)
    shop.git("worktree", "remove", "--force", str(side.root))
    assert "ON THE SIDE" not in start(shop)
    shop.git("switch", "-q", "side")
    assert "ON THE SIDE" in start(shop)


def test_compact_writes_five_parts_and_loses_nothing_without_a_model(project):
    project.add_hooks(type="go", verify="go test ./...")
    assert project.harness("compact", "--state", "Half done", "--next", "Add $(tests)").returncode == 0
    for _ in range(2):
        done = project.harness("compact", env={"PATH": str(project / "nothing")})
        assert "No model wrote it" in done.stdout
    told = start(project)
    for part in ("Project", "State", "Patterns", "Next steps", "Cautions"):
        assert told.count(f"## {part}\n") == 2
    assert "## Next steps\n\n- Add $(tests)\n" in told
    assert "go test ./..." in told


def test_everything_fits_and_says_what_was_left_out(shop):
    decisions = "".join(f"- Decision {number} 😀😀😀\n" for number in range(2000))
    lessons = "".join(f"- Lesson {number}.\n" for number in range(2000))
    shop.write({".harness/status.md": f"## Objective\nThe goal\n{decisions}", ".harness/lessons.md": lessons})
    compacted(shop, "The aim\n" + "😀 words " * 5000 + "\nThe next step")
    told = start(shop)
    assert 8000 < len(told.encode("utf-16-le")) // 2 < protocol.CONTEXT_LIMIT - 500
    order = ["@harness-decision", "The goal", "Decision 1999", "The aim", "The next step", "Lesson 1999."]
    assert sorted(order, key=told.index) == order
    for where in (".harness/status.md", saved(shop)[0].relative_to(shop.root), ".harness/lessons.md"):
        assert f"left out here. Read {where} " in told
    assert f"[{2000 - told.count('- Lesson'):,} more left out" in told


def test_an_unreadable_file_costs_only_its_own_part(shop):
    (shop / ".harness/lessons.md").mkdir(parents=True)
    answer = shop.hook("SessionStart", source="startup")
    assert "@harness-decision" in answer.context
    assert "lessons.md" in answer.notice
