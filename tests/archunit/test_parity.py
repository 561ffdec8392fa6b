"""Both gates on the same code, compiled with the real libraries."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from runtime import catalogue, layout
from runtime.model import libraries
from runtime.rules import _past_forms
from scaffolder.archunit.needs import ARCHUNIT, TOMLJ
from tests.support import CASES, builds
from tests.support.project import Project

pytestmark = pytest.mark.xdist_group("builds")

LIBRARIES = """
    org.springframework.data:spring-data-jpa:3.5.4 org.springframework:spring-jdbc:6.2.11
    org.springframework:spring-web:6.2.11 jakarta.persistence:jakarta.persistence-api:3.1.0
    javax.persistence:javax.persistence-api:2.2 jakarta.inject:jakarta.inject-api:2.0.1
    jakarta.transaction:jakarta.transaction-api:2.0.1 jakarta.xml.bind:jakarta.xml.bind-api:4.0.2
    org.jmolecules:jmolecules-ddd:1.10.0 org.projectlombok:lombok:1.18.48 org.mapstruct:mapstruct:1.6.3
    org.mapstruct:mapstruct-processor:1.6.3 org.jetbrains.kotlin:kotlin-compiler:2.2.21
""".split()  # noqa: SIM905
CONSOLE = "org.junit.platform:junit-platform-console-standalone:1.14.5"
GATE = "src/test/java/com/acme/shop/architecture"
INFERRED = "src/main/java/com/acme/shop/made/domain/Inferred.java"

SOURCE_ONLY = {"exposed-collection com.acme.shop.collection.domain.Lookbook photos"}
BYTECODE_ONLY = {
    "domain-depends-outward com.acme.shop.made.domain.Inferred com.acme.shop.made.infrastructure.Wire"
}


class Compiled(Project):
    def java(self, program, *arguments):
        done = self.run(program, *arguments, env=builds.environment("gradle9"))
        assert done.returncode == 0, done.stdout + done.stderr

    def gate(self, *options):
        """Runs DddArchitectureTest with none of the project's libraries on the class path."""
        launch = ["org.junit.platform.console.ConsoleLauncher", "execute", "--reports-dir", "build/reports"]
        test = ["--select-class", "com.acme.shop.architecture.DddArchitectureTest"]
        class_path = self.read("build/gate.txt")
        done = self.run(
            "java", *options, "-cp", class_path, *launch, *test, env=builds.environment("gradle9")
        )
        return builds.Build(done.returncode == 0, done.stdout + done.stderr, *builds.reported(self / "build"))

    def entries(self):
        return {line for line in self.read(layout.BASELINE).splitlines() if not line.startswith("#")}

    def entries_of_both(self):
        (self / layout.BASELINE).unlink()
        assert self.harness("baseline").returncode == 0
        in_source = self.entries()
        (self / layout.BASELINE).unlink()
        assert self.gate("-Dharness.record=true").passed
        return in_source, {entry.removesuffix(" bytecode") for entry in self.entries()}


@pytest.fixture(scope="module")
def compiled(template, base_env, tmp_path_factory):
    scratch = Project(tmp_path_factory.mktemp("jars"), base_env)
    used = os.pathsep.join(builds.jars(scratch, *LIBRARIES))
    gate_jars = builds.jars(scratch, str(ARCHUNIT), str(TOMLJ), CONSOLE)

    project = Compiled(tmp_path_factory.mktemp("shop"), dict(base_env))
    for cases in (CASES / "rules", Path(__file__).with_name("cases")):
        shutil.copytree(cases / "src/main", project / "src/main", dirs_exist_ok=True)
    shutil.rmtree(project / "src/main/java/com/acme/shop/shared/ddd")
    for path in project.root.rglob("*.java"):
        path.write_bytes(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))  # which javac refuses
    project.write({"build.gradle": "plugins { id 'java' }\n"}).commit()
    done = template.scaffolder(project, "init", "--defaults")
    assert done.returncode == 0, done.stderr

    java, kotlin = (f"build/classes/{language}/main" for language in ("java", "kotlin"))
    options = ["-g", "-proc:full", "-encoding", "UTF-8", "-s", "build/generated", "-d", java]
    project.java("javac", "-cp", used, *options, *(project / "src/main").rglob("*.java"))
    options = ["-no-stdlib", "-cp", os.pathsep.join([used, java]), "-jvm-target", "21", "-d", kotlin]
    project.java(
        "java", "-cp", used, "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", *options, "src/main/kotlin"
    )
    gate_path = os.pathsep.join([*gate_jars, "build/gate"])
    options = ["-Xlint:all,-options,-path", "-Werror", "--release", "8", "-d", "build/gate"]
    project.java("javac", "-cp", gate_path, *options, *(project / GATE).rglob("*.java"))
    return project.write({"build/gate.txt": gate_path})


@pytest.fixture
def shop(compiled, tmp_path):
    shutil.copytree(compiled.root, tmp_path / "shop [1] 가게")
    return Compiled(tmp_path / "shop [1] 가게", compiled.env)


def reported(text, level="error|warning"):
    return set(re.findall(rf"^(\S+):\d+: (?:{level}) \[([\w-]+)]", text, re.MULTILINE))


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


def test_old_debt_passes_even_where_only_bytecode_shows_it(shop):
    crlf = shop.read(INFERRED).replace("\n", "\r\n")
    shop.write({INFERRED: crlf})
    before = {name: content for name, content in shop.snapshot().items() if not name.startswith("build/")}

    fresh = shop.gate()

    assert fresh.passed, fresh
    assert reported(fresh.output) == {(INFERRED, "domain-depends-outward")}
    assert "-Dharness.record=true" in fresh.output
    assert before == {
        name: content for name, content in shop.snapshot().items() if not name.startswith("build/")
    }

    shop.write({INFERRED: crlf + "// changed\n"})
    assert shop.gate().gate("failed") == ["domainDependsOutward"]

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


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("profile = ", ".claude/harness.toml: invalid TOML"),
        ("severity.domain-clock = 'never'", "severity.domain-clock must be one of block, warn, off."),
        (
            "project.base_package = 'org.other'",
            "No production class was imported from the package 'org.other'",
        ),
    ],
)
def test_a_broken_config_fails_and_says_why(shop, config, message):
    run = shop.write({layout.CONFIG: config}).gate()

    assert not run.passed
    assert message in run.failures


def test_sources_that_git_ignores_are_out_of_scope(shop):
    shop.git("rm", "-rq", "--cached", "src/main/java/com/acme/shop/invoice")
    shop.write({".gitignore": "invoice/\n"})

    in_source, in_bytecode = shop.entries_of_both()

    assert in_bytecode - in_source == BYTECODE_ONLY
    assert not [entry for entry in in_bytecode if ".invoice." in entry]


def test_an_entry_for_a_wildcard_import_covers_its_package(shop):
    listed = shop.read(layout.BASELINE).replace("java.net.http.HttpClient", "java.net.http.*")
    shop.write({layout.BASELINE: listed.replace("jdbc.core.JdbcTemplate", "jdbc.*")})

    assert reported(shop.gate().failures) == {
        ("src/main/java/com/acme/shop/stock/domain/StockLevels.java", "domain-infra-client")
    }


def test_importing_no_class_fails(shop):
    shutil.rmtree(shop / "build/classes")

    assert shop.gate().gate("failed") == ["seesAllProductionCode"]


def test_a_build_without_the_settings_skips_and_says_so(shop):
    shutil.rmtree(shop / ".claude")

    run = shop.gate()

    assert set(run.tests.values()) == {"skipped"}
    assert "Not checked: no .claude/hooks/project.toml" in run.output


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
