import pytest

from tests.harness.checking.shop import CLOCK

MIGRATION = "src/main/resources/db/migration/V1__init.sql"
NO_CHECKLIST = "[hooks]\nchecklist = false\n"
CHECKLIST = "Go through this checklist"


@pytest.fixture
def shop(shop):
    return shop.configure(NO_CHECKLIST).write({MIGRATION: "create table a();\n"}).commit()


def subagent_stop(shop, agent, **fields):
    return shop.hook("SubagentStop", agent_id=agent, agent_type="worker", **fields)


def test_the_checklist_comes_once_and_only_after_a_change(shop):
    shop.configure("").write({"notes.txt": "the user's"}).prompt()
    assert shop.write({".harness/memo.md": "a", "scratch/out": "b"}).stop().silent

    shop.prompt()
    told = shop.write({"README.md": "a"}).commit().stop().block
    assert all(part in told for part in (CHECKLIST, "Requirements", "`./gradlew test`", "DDD"))
    assert shop.write({"README.md": "b"}).stop(again=True).silent

    shop.prompt()
    assert shop.stop().silent
    shop.prompt()
    (shop / "README.md").unlink()
    assert CHECKLIST in shop.stop().block


def test_the_agent_is_sent_back_three_times_and_then_the_user_is_told(shop):
    shop.prompt()
    shop.add("order.domain.Order", CLOCK)
    answers = [shop.stop(again=attempt > 0) for attempt in range(4)]
    assert ["[domain-clock]" in answer.block for answer in answers] == [True, True, True, False]
    assert "Order.java:4 [domain-clock]" in answers[-1].notice
    assert not answers[-1].context
    shop.prompt()
    assert shop.stop().silent


@pytest.mark.parametrize("setting", ["commit", "branch", "no git", "no commit", "subdirectory", "ignored"])
def test_only_the_agents_changes_count_wherever_the_project_lies(shop_at, project, setting):
    shop = shop_at(project / "app" if setting in ("subdirectory", "ignored") else project.root)
    shop.configure(NO_CHECKLIST).add("order.domain.Line")
    shop.add("order.domain.Order", "public static Order of() { return null; }", marker="@AggregateRoot")
    if setting == "no commit":
        project.git("init", "-q")
    elif setting != "no git":
        project.write({".gitignore": "app/" if setting == "ignored" else ""}).commit()
    shop.add("bill.domain.Bill", f"Line line; {CLOCK}", imports=["order.domain.Line"])
    shop.hook("SessionStart", source="startup")
    assert shop.stop().silent

    if setting == "branch":
        shop.git("switch", "-qc", "topic")
    shop.add("order.domain.Line", marker="@AggregateInternal").add("stock.domain.Bin", CLOCK)
    if setting != "no git":
        project.commit().commit()
    told = shop.stop().block
    assert "Bin.java:4:25: error [domain-clock]" in told
    assert "[aggregate-boundary]" in told
    assert told.count("[domain-clock]") == 1

    shop.add("order.domain.Line").add("stock.domain.Bin")
    assert shop.stop(again=True).silent


@pytest.mark.parametrize("command", ["switch", "merge --no-ff -mm", "merge --no-ff --no-commit", "rebase"])
def test_what_came_from_another_branch_is_not_the_agents(shop, command):
    shop.git("switch", "-qc", "theirs")
    shop.add("stock.domain.Bin", CLOCK).write(
        {MIGRATION: "--", ".claude/harness-baseline.txt": "a b c"}
    ).commit()
    shop.git("switch", "-q", "main")
    shop.prompt()
    shop.git(*command.split(), "theirs")
    assert shop.stop().silent


def test_an_interrupted_turn_is_checked_with_the_next_without_the_users_changes(shop):
    shop.prompt()
    shop.add("order.domain.Order", CLOCK).ran_a_command()
    shop.add("stock.domain.Bin", CLOCK).prompt()
    told = shop.stop().block
    assert "Order.java" in told
    assert "Bin.java" not in told


def test_a_compaction_forgets_nothing(shop):
    shop.prompt()
    shop.add("order.domain.Order", CLOCK)
    assert shop.hook("SubagentStop", agent_id="summary", agent_type="").silent
    shop.hook("SessionStart", source="compact")
    assert "[domain-clock]" in shop.stop().block


def test_without_a_record_of_the_start_uncommitted_work_is_checked(shop):
    assert "[domain-clock]" in shop.add("order.domain.Order", CLOCK).stop().block


def test_a_warning_rides_with_the_checklist_and_never_prolongs_a_turn(shop):
    shop.configure('[severity]\ndomain-clock = "warn"').prompt()
    assert "warning [domain-clock]" in shop.add("order.domain.Order", CLOCK).stop().context
    last = shop.add("stock.domain.Bin", CLOCK).stop(again=True)
    assert (last.block, last.context) == ("", "")
    assert "warning [domain-clock]" in last.notice


def test_a_team_rule_applies_to_what_the_shell_wrote(shop):
    shop.configure(
        NO_CHECKLIST + '[[custom_rules]]\nid = "todo"\nmessage = "No."\npaths = ["*.ts"]\nregex = "TODO"'
    )
    shop.prompt()
    assert "a.ts:1:4: error [todo]" in shop.write({"a.ts": "// TODO"}).stop().block
    answer = shop.write({"a.ts": "// TODO harness-allow todo: later"}).stop(again=True)
    assert not answer.block
    assert "adds an exception" in answer.notice


@pytest.mark.parametrize("committed", [False, True])
def test_a_changed_migration_sends_the_agent_back_with_a_command_that_mends_it(shop, committed):
    shop.prompt()
    shop.write({MIGRATION: "drop table a;", MIGRATION.replace("V1", "V2"): "--"})
    told = (shop.commit() if committed else shop).stop().block
    assert told.count("To undo: ") == 1
    assert shop.run("sh", "-c", told.partition("To undo: ")[2]).returncode == 0
    assert shop.stop(again=True).silent


def test_an_ignored_env_file_is_watched_but_never_copied(shop):
    shop.prompt()
    assert shop.write({".env": "KEY=first-secret"}).stop().silent
    assert ".env" in shop.write({".env": "KEY=other-secret"}).stop().block
    last = shop.stop(again=True)
    assert not last.block
    assert ".env" in last.notice
    assert (
        shop.run("grep", "-rq", "KEY=first-secret", shop.env["HARNESS_CACHE_DIR"] + "/projects").returncode
        == 1
    )


@pytest.mark.parametrize("ignored", [False, True])
def test_a_weaker_guard_is_told_to_the_user_unless_they_approved(shop, ignored):
    if ignored:
        shop.git("rm", "-rq", "--cached", ".claude")
        shop.write({".gitignore": ".claude/\n"}).commit()
    shop.write({".claude/harness-baseline.txt": "a b c\nd e f\n"}).prompt()
    assert shop.write({".claude/harness-baseline.txt": "a b c\n"}).stop().silent

    shop.write({".claude/harness-baseline.txt": "a b c\ng h i\n"}).configure(NO_CHECKLIST + "# changed")
    shop.add("order.domain.Order", CLOCK, marker='@AllowViolation(rule = "domain-clock", reason = "why not")')
    answer = shop.stop()
    assert not answer.block
    assert all(part in answer.notice for part in ("harness-baseline.txt", "harness.toml", "AllowViolation"))

    assert shop.before_edit(".claude/harness.toml", NO_CHECKLIST).ask
    shop.after_edit(".claude/harness.toml", NO_CHECKLIST)
    assert shop.stop().silent


def test_each_subagent_answers_for_its_own_changes(shop):
    shop.prompt()
    shop.edit("order.domain.Order", CLOCK)
    shop.add("stock.domain.Bin", CLOCK).ran_a_command(agent_id="writer", duration_ms=5)
    shop.ran_a_command(agent_id="reader", duration_ms=5)
    assert subagent_stop(shop, "reader").silent
    told = subagent_stop(shop, "writer").block
    assert ("Bin.java" in told, "Order.java" in told) == (True, False)
    assert "Bin.java" not in shop.stop(background_tasks=[{"id": "writer"}]).block
    assert "Bin.java" in shop.stop(again=True).block


def test_a_change_waits_for_the_running_call_of_a_subagent(shop):
    shop.prompt()
    shop.add("stock.domain.Bin", CLOCK)
    assert shop.stop(background_tasks=[{"id": "writer", "type": "subagent"}]).silent
    shop.ran_a_command(agent_id="writer")
    assert subagent_stop(shop, "reader").silent
    assert "Bin.java" in subagent_stop(shop, "writer").block


def test_a_worktree_made_during_the_turn(shop):
    shop.prompt()
    shop.git("worktree", "add", "-q", ".claude/worktrees/fix")
    tree = type(shop)(shop / ".claude/worktrees/fix", shop.env)
    tree.add("order.domain.Order", CLOCK).commit()
    shop.ran_a_command(cwd=str(tree.root), agent_id="writer")
    assert "\nsrc/main/java/" in subagent_stop(shop, "writer", cwd=str(tree.root)).block
    assert f"{tree.root}/src/main/java/" in shop.stop().block
