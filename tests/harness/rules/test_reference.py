"""The rules' documentation: the examples, docs/rules.md and `harness explain`."""

import subprocess
import sys

import pytest

from runtime import catalogue, rulebook
from tests.support import REPOSITORY
from tests.support.sources import files_of, findings_in


@pytest.mark.parametrize("rule", catalogue.rule_ids())
def test_the_bad_example_breaks_the_rule_and_the_good_one_does_not(rule):
    text = rulebook.describe(rule)
    bad, good = (
        {each.rule for each in findings_in(files_of(code, "java"), text.config)}
        for code in (text.bad, text.good)
    )
    assert rule in bad
    assert rule not in good


def test_the_reference_page_is_current():
    script = [sys.executable, "-X", "utf8", REPOSITORY / "scripts/rule-reference.py"]
    page = subprocess.run(script, capture_output=True, check=True, encoding="utf-8").stdout
    assert (REPOSITORY / "docs/rules.md").read_text(encoding="utf-8") == page


def test_explain(project):
    config = """
        severity.domain-clock = "warn"
        [[custom_rules]]
        id = "no-todo"
        message = "Finish it."
        language = "java"
        regex = "TODO"
    """
    project.add_hooks(type="java").write({".claude/harness.toml": config})

    built_in = project.harness("explain", "domain-clock").stdout
    assert built_in.startswith("domain-clock (warn)\n\nDomain code does not read the system clock.\n\nWhy: ")
    assert "LocalDate.now()" in built_in.partition("Bad:")[2].partition("Good:")[0]
    assert "Finish it.\n\nlanguage: java\nregex: TODO" in project.harness("explain", "no-todo").stdout
    listed = [line.split()[0] for line in project.harness("explain").stdout.splitlines()]
    assert listed == [*catalogue.rule_ids(), "no-todo"]
    mistyped = project.harness("explain", "domain-clok")
    assert mistyped.returncode == 2
    assert "Did you mean 'domain-clock'?" in mistyped.stderr
