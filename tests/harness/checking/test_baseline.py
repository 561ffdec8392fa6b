import pytest

from tests.harness.checking.shop import CLOCK

BASELINE = ".claude/harness-baseline.txt"
RANDOM = "double luck() { return Math.random(); }"
CLOCK_ENTRY = "domain-clock com.acme.order.domain.Order java.lang.System.currentTimeMillis"
RANDOM_ENTRY = "domain-random com.acme.order.domain.Order java.lang.Math.random"


def entries(shop, *arguments):
    done = shop.harness("baseline", *arguments)
    assert done.returncode == 0, done.stderr
    return [line for line in shop.read(BASELINE).splitlines() if not line.startswith("#")]


@pytest.fixture
def indebted(shop):
    return shop.add("order.domain.Order", CLOCK).write({BASELINE: CLOCK_ENTRY + "\n"})


def test_the_first_run_records_the_debt_and_says_how_much(shop):
    (shop / BASELINE).unlink()
    assert "no .claude/harness-baseline.txt" in shop.hook("SessionStart", source="startup").notice
    printed = shop.add("order.domain.Order", CLOCK + RANDOM).harness("baseline").stdout
    assert "2 old findings" in printed
    assert "1  domain-clock\n" in printed
    assert entries(shop) == [CLOCK_ENTRY, RANDOM_ENTRY]
    assert shop.hook("SessionStart", source="startup").notice.splitlines() == [
        "Harness on: DDD rules (pragmatic), edit and shell guards."
    ]


def test_a_worktree_without_a_baseline_uses_the_main_checkouts(indebted):
    indebted.commit().git("worktree", "add", "-q", ".claude/worktrees/task")
    tree = type(indebted)(indebted / ".claude/worktrees/task", indebted.env)
    (tree / BASELINE).unlink()
    assert BASELINE not in indebted.hook("SessionStart", source="startup", cwd=str(tree.root)).notice

    (tree / tree.path("order.domain.Order")).unlink()
    renamed = tree / tree.path("order.domain.Sale")
    assert "renamed or moved" in indebted.after_edit(renamed, tree.java("order.domain.Sale", CLOCK)).block


def test_a_comment_in_the_baseline_is_no_new_debt(indebted):
    indebted.configure("[hooks]\nchecklist = false").commit().prompt()
    indebted.write({BASELINE: f"  # to be fixed in spring\n{CLOCK_ENTRY}\n"}).ran_a_command()
    assert indebted.stop().silent


def test_old_debt_never_blocks_but_a_second_kind_does(indebted):
    assert indebted.edit("order.domain.Order", "\n\n// moved\n" + CLOCK.replace(" ", "\n")).silent
    assert indebted.findings() == []
    assert indebted.findings("--no-baseline") == [("domain-clock", "Order.java")]
    told = indebted.edit("order.domain.Order", CLOCK + RANDOM).block
    assert "[domain-random]" in told
    assert "[domain-clock]" not in told


def test_it_shrinks_by_itself_and_grows_on_request(indebted):
    assert entries(indebted.add("order.domain.Order", RANDOM)) == []
    assert entries(indebted, "--grow") == [RANDOM_ENTRY]


def test_debt_follows_a_renamed_type_but_not_a_copy(indebted):
    assert "renamed" not in indebted.edit("order.domain.Sale", CLOCK).block
    assert entries(indebted) == [CLOCK_ENTRY]

    indebted.configure("[hooks]\nchecklist = false").commit().prompt()
    (indebted / indebted.path("order.domain.Order")).unlink()
    assert "renamed or moved" in indebted.add("order.domain.Sale", CLOCK + RANDOM).stop().block
    assert entries(indebted) == [CLOCK_ENTRY.replace("Order", "Sale")]
    assert indebted.findings() == [("domain-random", "Sale.java")]
    assert indebted.add("order.domain.Sale", CLOCK).stop(again=True).silent


def test_other_code_does_not_inherit_the_debt_of_a_deleted_type(indebted):
    (indebted.commit() / indebted.path("order.domain.Order")).unlink()
    assert entries(indebted.add("stock.domain.Bin", f"int size;\n{CLOCK}\nint weight;")) == []


def test_an_update_adopts_only_what_the_new_rules_found(shop, tmp_path):
    shop.add("order.domain.Order", CLOCK + RANDOM).configure('[severity]\ndomain-random = "off"')
    assert entries(shop, "--snapshot", tmp_path / "before") == []
    assert entries(shop.configure(""), "--adopt", tmp_path / "before") == [RANDOM_ENTRY]


def test_entries_that_this_gate_cannot_judge_are_kept(indebted):
    seen_by_archunit = "domain-infra-client com.acme.order.domain.Order java.sql.Connection bytecode"
    gone = seen_by_archunit.replace("Order", "Order.Gone")
    indebted.write({BASELINE: f"{gone}\n{seen_by_archunit}\n{CLOCK_ENTRY}\n"})
    assert entries(indebted.configure('[severity]\ndomain-clock = "off"')) == [CLOCK_ENTRY, seen_by_archunit]
    indebted.configure("").add("order.domain.Order", CLOCK + " " * 2_000_000)
    assert entries(indebted) == [CLOCK_ENTRY, seen_by_archunit]


def test_comments_and_line_ends_stay_and_a_conflict_is_resolved(indebted):
    lines = ["\ufeff# ours", "<<<<<<< HEAD", CLOCK_ENTRY, "=======", RANDOM_ENTRY, ">>>>>>> topic", ""]
    assert indebted.write({BASELINE: "\r\n".join(lines)}).findings() == []
    entries(indebted)
    assert indebted.read(BASELINE) == f"\ufeff# ours\r\n{CLOCK_ENTRY}\r\n"


@pytest.mark.parametrize(
    ("files", "cause"),
    [({BASELINE: "# ours\nhalf line\n"}, "line 2"), ({".claude/harness.toml": "[layers"}, "invalid TOML")],
)
def test_bad_input_changes_nothing(indebted, files, cause):
    before = indebted.write(files).read(BASELINE)
    done = indebted.harness("baseline")
    assert (done.returncode, indebted.read(BASELINE)) == (2, before)
    assert cause in done.stderr
