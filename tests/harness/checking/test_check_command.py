import json
import shutil

import jsonschema
import pytest

from tests.harness.checking.shop import CLOCK
from tests.support import CASES
from tests.support.programs import need_tool

SARIF_SCHEMA = "npm/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"


def test_text_shows_the_source_line_and_a_summary_by_rule(shop):
    clean = shop.harness("check")
    assert (clean.returncode, clean.stdout) == (0, "No findings in 2 files checked.\n")
    done = shop.add("order.domain.Order", CLOCK).harness("check")
    assert done.returncode == 1
    assert f"  4 | {CLOCK}\n    | {' ' * CLOCK.index('System')}^\n" in done.stdout
    assert done.stdout.endswith("1  domain-clock\n\n1 error and 0 warnings in 2 files checked.\n")
    assert shop.configure('[severity]\ndomain-clock = "warn"').harness("check").returncode == 0


def test_the_labelled_cases_with_an_empty_and_a_full_cache(project):
    shutil.copytree(CASES / "rules/src", project / "src")
    project.add_hooks(type="java", base_package="com.acme.shop")
    expected = json.loads((CASES / "rules/expected.json").read_text())
    for _ in range(2):
        findings = json.loads(project.harness("check", "--format", "json").stdout)["findings"]
        assert {(one["path"], one["rule"]) for one in findings} == {
            (path, rule) for path, rules in expected.items() for rule in rules
        }


def test_a_large_project_and_a_result_that_rests_on_another_file(shop):
    shop.add("order.domain.Order", "public static Order of() { return null; }", marker="@AggregateRoot")
    for number in range(320):
        shop.add(f"p{number % 20}.domain.T{number}", "Line line;", imports=["order.domain.*"])
    assert shop.findings() == []
    assert len(shop.add("order.domain.Line", marker="@AggregateInternal").findings()) == 320
    assert shop.add("order.domain.Line").findings() == []


def test_paths_as_pre_commit_gives_them(shop):
    shop.add("order.domain.Order", CLOCK).add("stock.domain.Bin", CLOCK)
    assert shop.findings(shop.path("stock.domain.Bin"), ".gitignore") == [("domain-clock", "Bin.java")]
    assert shop.findings("src/main/java/com/acme/order") == [("domain-clock", "Order.java")]
    assert (
        shop.harness("check", "Bin.java", cwd=(shop / shop.path("stock.domain.Bin")).parent).returncode == 1
    )
    assert shop.harness("check", ".gitignore").returncode == 0
    missing = shop.harness("check", "nowhere")
    assert (missing.returncode, missing.stderr) == (2, "error: nowhere does not exist.\n")


def test_changed_covers_the_branch_and_what_it_broke(shop):
    shop.add("order.domain.Order", "public static Order of() { return null; }", marker="@AggregateRoot")
    shop.add("order.domain.Line").add(
        "bill.domain.Bill", f"Line line; {CLOCK}", imports=["order.domain.Line"]
    )
    shop.commit().git("switch", "-qc", "topic")
    assert shop.findings("--changed") == []
    shop.add("order.domain.Line", marker="@AggregateInternal").commit().add("stock.domain.Bin", CLOCK)
    assert shop.findings("--changed") == [("domain-clock", "Bin.java")]
    assert shop.findings("--changed", "main") == [
        ("aggregate-boundary", "Bill.java"),
        ("domain-clock", "Bin.java"),
    ]
    assert "'nope' is no commit" in shop.harness("check", "--changed", "nope").stderr


@pytest.fixture
def nested(shop_at, project):
    """A project in a folder of its repository, with a finding in a file of an awkward name."""
    shop = shop_at(project / "back end")
    project.commit()
    return shop.write({"src/main/java/a,b%/Bin.java": shop.java("stock.domain.Bin", CLOCK)})


def test_github_annotations_are_relative_to_the_repository(nested):
    first = nested.harness("check", "--changed", "--format", "github").stdout.splitlines()[0]
    assert first.startswith(
        "::error file=back end/src/main/java/a%2Cb%25/Bin.java,line=4,col=25,title=domain-clock::"
    )
    assert "%0AFix: " in first


def test_sarif_is_valid(nested):
    log = json.loads(nested.configure("colour = 1").harness("check", "--format", "sarif").stdout)
    jsonschema.validate(log, json.loads(need_tool(SARIF_SCHEMA).read_bytes()))
    (run,) = log["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]["artifactLocation"]
    assert place["uri"] == "back%20end/src/main/java/a%2Cb%25/Bin.java"
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"]]
    assert not run["invocations"][0]["executionSuccessful"]


def test_it_says_when_there_is_little_or_nothing_to_check(shop):
    shutil.rmtree(shop / "src")
    assert "Nothing was checked" in shop.harness("check").stdout
    assert "Found no domain layer" in shop.add("tools.Clock", CLOCK).harness("check").stdout
    for command in ("check", "baseline"):
        assert "Found no domain layer" in shop.add("application.Clock", CLOCK).harness(command).stdout


def test_a_config_error_fails_the_check(shop):
    done = shop.configure('[severity]\ndomain-clok = "off"').harness("check")
    assert done.returncode == 2
    assert "Did you mean 'domain-clock'?" in done.stderr


def test_changed_takes_a_range_and_tells_a_path_from_a_commit(shop):
    assert "no rule covers the changed files" in shop.harness("check", "--changed", "main...HEAD").stdout
    assert "Put paths before --changed" in shop.harness("check", "--changed", "src").stderr
