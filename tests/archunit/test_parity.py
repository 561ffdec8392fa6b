"""Both gates on the same code, compiled with the real libraries."""

import json
import re

import pytest

from runtime import catalogue, layout
from runtime.model import libraries
from runtime.rules import _past_forms
from tests.archunit.shop import BYTECODE_ONLY, GATE, INFERRED, reported
from tests.support import CASES

pytestmark = pytest.mark.xdist_group("builds")


SOURCE_ONLY = {"exposed-collection com.acme.shop.collection.domain.Lookbook photos"}


def test_each_file_breaks_exactly_the_expected_rules(shop):
    (shop / layout.BASELINE).unlink()
    (shop / layout.SNAPSHOT).unlink()
    cases = json.loads((CASES / "rules/expected.json").read_text())
    expected = {(path, rule) for path, rules in cases.items() for rule in rules}
    source = {
        (each["path"], each["rule"])
        for each in json.loads(shop.harness("check", "--format", "json").stdout)["findings"]
    }

    run = shop.gate()

    found = reported(run.failures + run.output)
    read_only_types = ("src/main/kotlin/com/acme/shop/collection/domain/Lookbook.kt", "exposed-collection")
    assert {each for each in found if each[0] in cases} == expected - {read_only_types}
    assert source ^ found == {read_only_types, (INFERRED, "domain-depends-outward")}
    assert {rule for _, rule in found} == set(catalogue.rule_ids()) - {"forbidden-dependency"}
    assert len(run.tests) == len(catalogue.rule_ids()) + 1
    assert run.gate("passed") == ["eventPastTense", "forbiddenDependency", "seesAllProductionCode"]
    assert (
        "src/main/java/com/acme/shop/review/domain/Review.java:8: error [aggregate-id-reference]\n"
        "  Review.author holds the aggregate Customer.\n  Why: holding the object lets "
        "one transaction change "
        "both aggregates.\n  Fix: Store its id, and load it in the application service.\n"
    ) in run.failures


def test_both_gates_write_the_same_baseline_entries(shop):
    in_source, in_bytecode = shop.entries_of_both()

    assert (in_source - in_bytecode, in_bytecode - in_source) == (SOURCE_ONLY, BYTECODE_ONLY)
    assert "domain-clock com.acme.shop.made.domain.Voucher java.time.Instant.now" in in_bytecode
    made = {tuple(entry.replace("com.acme.shop.made.", "").split()[:2]) for entry in in_bytecode}
    assert {owner for _, owner in made if re.match(r"domain\.(Allowed|Excused)", owner)} == {
        "domain.Allowed.NoReason",
        "domain.Allowed.OtherMember",
        "domain.Allowed.OtherRule",
    }
    assert {owner.rpartition(".")[2] for _, owner in made if owner.startswith("domain.Nooks")} == set(
        re.findall(r"static class (\w+)", shop.read("src/main/java/com/acme/shop/made/domain/Nooks.java"))
    )
    assert not [
        entry
        for entry in in_bytecode
        if re.search("Bridged|Inlined |Builder|MapperImpl", entry.replace("InInlined", ""))
    ]


def test_one_config_changes_both_gates(shop):
    config = """
        profile = "strict"
        exclude = ["**/invoice/domain/*Year.java", "wishlist"]
        thresholds.aggregate_fields = 3
        markers.value_object = ["AggregateInternal"]
        severity.domain-random = "off"
        [layers]
        unlayered = ["..pricing.."]
        domain = { packages = ["com.acme.*.tools"], forbidden = ["java.util.Date", "java.util.function.."] }
        presentation.segments = ["web"]
    """
    shop.write({layout.CONFIG: "\ufeff" + config.replace("\n", "\r\n")})

    in_source, in_bytecode = shop.entries_of_both()

    assert {entry for entry in in_source - in_bytecode if " lombok." not in entry} == SOURCE_ONLY
    assert in_bytecode - in_source == BYTECODE_ONLY
    assert {entry.replace("com.acme.shop.", "") for entry in in_bytecode} >= {
        "domain-infra-client order.domain.Order jakarta.persistence.Entity",
        "aggregate-size order.domain.Order -",
        "value-object-immutable order.domain.OrderLine quantity",
        "domain-setter tools.DemoData setSeed",
        "forbidden-dependency invoice.domain.Reminder java.util.Date",
        "domain-clock order.domain.controller.OrderController java.time.Instant.now",
    }
    assert not [e for e in in_bytecode if re.search("FiscalYear|Wishlist|domain-random|PriceCalculator", e)]


def test_sources_that_git_ignores_are_out_of_scope(shop):
    shop.git("rm", "-rq", "--cached", "src/main/java/com/acme/shop/invoice")
    shop.write({".gitignore": "invoice/\n"})

    in_source, in_bytecode = shop.entries_of_both()

    assert in_bytecode - in_source == BYTECODE_ONLY
    assert not [entry for entry in in_bytecode if ".invoice." in entry]


def test_the_gate_has_the_lists_of_the_hook(installed):
    project = installed("gradle")
    lists = re.findall(
        r"^  ([A-Z_]+)\((.*?)\)", project.read(f"{GATE}/ddd/Libraries.java"), re.DOTALL | re.MULTILINE
    )
    compiled_away = ("kotlin.collections.", "kotlin.String", "kotlin.Long", "kotlin.Int")
    assert len(lists) > 10
    for name, entries in lists:
        expected = [each for each in getattr(libraries, name) if not each.startswith(compiled_away)]
        assert re.findall(r'"(.*?)"', entries) == expected, name

    tables = re.findall(r"words\((\s*\".*?)\);", project.read(f"{GATE}/ddd/PastTense.java"), re.DOTALL)
    assert [set(re.findall(r"\w+", table)) for table in tables] == [
        _past_forms._PAST,
        set(_past_forms._PREFIXES) - {""},
        _past_forms._ONLY_LOOKS_PAST,
    ]
