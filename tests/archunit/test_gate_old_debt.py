"""What the baseline and the snapshot let pass."""

import re

import pytest

from runtime import layout
from scaffolder import changes
from scaffolder.archunit import snapshot
from tests.archunit.shop import BYTECODE_ONLY, INFERRED, reported

pytestmark = pytest.mark.xdist_group("builds")


OLD = "int a(int n) { return Math.max(n, Wires.first().length()); }"
CLEAN = "int a(String text) { return Wires.first() == null ? 0 : text.length(); }"

# A class's members at installation, and after an edit.
UNTOUCHED = {
    "Commented": (OLD, '/** Wires.last().size() */\n// "\n' + OLD),
    "Extended": (OLD, OLD.replace("return", "n = Math.abs(n);\nreturn") + "\nvoid b() { toString(); }"),
    "Wrapped": (OLD, OLD.replace(".first().", "\n.first( )\n// why\n.")),
    "Surrounded": (OLD, OLD.replace("max(n", 'min("(".indexOf(n)')),
    "Repeated": (OLD, OLD + "\nint b() { var wire = Wires.first(); return wire.length(); }"),
    "Hangul": ("int a() { var 전선 = Wires.first(); return 전선.length(); }",) * 2,
}
NEW = {
    "Clean": (CLEAN, CLEAN + "\n" + OLD),
    "OnlyInAComment": (f"// {OLD}", OLD),
    "InDebtAlready": ("com.acme.shop.made.infrastructure.Jobs jobs;", "Object jobs;\n" + OLD),
}
ADDED = {"Added": (None, OLD)}


def sources(edits, version):
    head = "package com.acme.shop.made.domain;\nimport com.acme.shop.made.support.Wires;\n"
    return {
        INFERRED.replace("Inferred", name): f"{head}class {name} {{\n{members[version]}\n}}\n"
        for name, members in edits.items()
    }


def test_an_edit_fails_only_for_what_it_adds(shop):
    assert shop.write(sources(UNTOUCHED | NEW, 0)).harness("baseline", "--grow").returncode == 0
    changes.apply(shop.root, snapshot.of_sources(shop.root))
    shop.compile(sources(UNTOUCHED | NEW | ADDED, 1))

    run = shop.gate()

    assert {path for path, _ in reported(run.output, "warning")} == {INFERRED, *sources(UNTOUCHED, 1)}
    assert {path for path, _ in reported(run.failures)} == set(sources(NEW | ADDED, 1))


def test_old_debt_passes_even_where_only_bytecode_shows_it(shop):
    before = {name: content for name, content in shop.snapshot().items() if not name.startswith("build/")}

    fresh = shop.gate()

    assert fresh.passed, fresh
    assert reported(fresh.output) == {(INFERRED, "domain-depends-outward")}
    assert "-Dharness.record=true" in fresh.output
    assert before == {
        name: content for name, content in shop.snapshot().items() if not name.startswith("build/")
    }

    listed = shop.entries()
    assert shop.gate("-Dharness.record=true").passed
    assert shop.entries() - listed == {f"{entry} bytecode" for entry in BYTECODE_ONLY}
    assert not (shop / layout.SNAPSHOT).exists()
    shop.harness("baseline")
    assert shop.gate().passed


def test_a_finding_that_leaves_the_baseline_fails_in_an_unchanged_file(shop):
    lines = shop.read(layout.BASELINE).splitlines(keepends=True)
    shop.write(
        {layout.BASELINE: "".join(line for line in lines if not re.search("DueDates|OrderExport", line))}
    )

    assert shop.gate().gate("failed") == ["domainClock", "domainDependsOutward"]


def test_an_entry_for_a_wildcard_import_covers_its_package(shop):
    listed = shop.read(layout.BASELINE).replace("java.net.http.HttpClient", "java.net.http.*")
    shop.write({layout.BASELINE: listed.replace("jdbc.core.JdbcTemplate", "jdbc.*")})

    assert reported(shop.gate().failures) == {
        ("src/main/java/com/acme/shop/stock/domain/StockLevels.java", "domain-infra-client")
    }
