"""The files and folders that the gate reads, as people keep them."""

import shutil

import pytest

from runtime import layout
from tests.archunit.shop import INFERRED, reported

pytestmark = pytest.mark.xdist_group("builds")

LATE = "package com.acme.shop.late.domain;\nclass Late {\n  long at = System.nanoTime();\n}\n"


def test_files_from_other_machines_read_the_same_in_a_posix_locale(compiled, tmp_path):
    shop = compiled.copy_to(tmp_path / "shop [1]")
    late = "src/main/java/com/acme/shop/late/domain/Late.java"
    shop.compile({late: LATE, late.replace("Late", "Made"): LATE.replace("Late", "Made")})
    shop.write({layout.CONFIG: 'severity.typed-id = "off"\n', ".gitignore": "Made.java\n메모\n"})
    shop.write({"문서/안내.java": "", "메모": "", "sdk.java/README": ""})
    shop.write({layout.BASELINE: shop.read(layout.BASELINE).replace(" ", " \t")})
    for name in (layout.CONFIG, layout.PROJECT_FACTS, layout.BASELINE, layout.SNAPSHOT, INFERRED):
        text = "\ufeff" + shop.read(name).replace("\n", "\r\n") + ("// " if name == INFERRED else "# ")
        shop.write({name: text.encode() + "café".encode("latin-1") + "주문".encode("euc-kr")})
    shop.write({late: LATE.replace("\n", " // old Mac\r")})

    run = shop.gate(env={"LC_ALL": "POSIX"})

    assert reported(run.failures) == {(late, "domain-clock")}, run
    assert reported(run.output, "warning") == {(INFERRED, "domain-depends-outward")}
    assert run.gate("skipped") == ["typedId"]


def test_each_module_is_checked_with_its_own_class_of_a_shared_name(shop):
    holder = "@com.acme.shop.shared.ddd.AggregateRoot abstract class Holder { Late late; }\n"
    versions = {
        "a": LATE.replace("class", "@com.acme.shop.shared.ddd.AggregateRoot abstract class"),
        "b": LATE.replace("System.nanoTime()", "(long) Math.random()") + holder,
        "c": LATE,
    }
    for module, text in versions.items():
        shop.compile({f"{module}/src/main/java/Late.java": text}, into=f"{module}/target/classes")

    assert reported(shop.gate().failures) == {
        ("a/src/main/java/Late.java", "domain-clock"),
        ("b/src/main/java/Late.java", "domain-random"),
        ("c/src/main/java/Late.java", "domain-clock"),
    }


def test_a_module_that_is_behind_its_sources_is_named_and_fails_no_other(shop):
    base = "package com.acme.shop.base.domain;\npublic class Base { public void act() { toString(); } }\n"
    heir = "package com.acme.shop.base.domain;\n@com.acme.shop.shared.ddd.AggregateRoot\n"
    heir += "class Heir extends Base { int size; public static Heir create() { return new Heir(); } }\n"
    shop.compile({"base/src/main/java/Base.java": base, "src/main/java/Heir.java": heir})
    moved = shop / "base/target/classes/com/acme/shop/base/domain/Base.class"
    moved.parent.mkdir(parents=True)
    (shop / "build/classes/java/main/com/acme/shop/base/domain/Base.class").rename(moved)
    shop.write({"base/src/main/java/Late.java": LATE})

    run = shop.gate()

    assert run.passed, run
    assert "Not checked: [base] had not been compiled, or changed since" in run.output


def test_a_parallel_maven_build_is_waited_for(shop):
    late = "late/src/main/java/Late.java"
    shop.compile({late: LATE}, into="late/pending")
    shop.write({"idle/src/main/java/Idle.java": LATE.replace("Late", "Idle"), "late/target/log": ""})
    shop.write({"pom.xml": "<modules><module>late</module><!-- <module>idle</module> --></modules>"})
    maven = {"MAVEN_PROJECTBASEDIR": str(shop.root), "MAVEN_CMD_LINE_ARGS": "-T1C test"}

    with shop.start_gate(env=maven) as gate:
        assert "Waiting for Maven to compile [late].\n" in gate.stdout
        (shop / "late/pending").rename(shop / "late/target/classes")
        output = gate.stdout.read()

    assert reported(output, "error") == {(late, "domain-clock")}
    assert "Not checked: [idle]" in output


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("profile = ", ".claude/harness.toml: invalid TOML"),
        ("severity.domain-clock = 'never'", "severity.domain-clock must be one of block, warn, off."),
        ("profile = 'strict'".encode("utf-16"), ".claude/harness.toml is not UTF-8 text"),
        (
            "project.base_package = 'com.acme.sh'",
            "No production class was imported from the package 'com.acme.sh'",
        ),
    ],
)
def test_a_broken_config_fails_and_says_why(shop, config, message):
    run = shop.write({layout.CONFIG: config}).gate()

    assert not run.passed
    assert message in run.failures


def test_importing_no_class_fails(shop):
    shutil.rmtree(shop / "build/classes")

    assert shop.gate().gate("failed") == ["seesAllProductionCode"]


def test_a_build_without_the_settings_skips_and_says_so(shop):
    shutil.rmtree(shop / ".claude")

    run = shop.gate()

    assert set(run.tests.values()) == {"skipped"}
    assert "Not checked: no .claude/hooks/project.toml" in run.output
