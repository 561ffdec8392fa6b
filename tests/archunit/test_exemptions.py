"""How a build's linters are told to skip the markers and the gate."""

import re
import xml.etree.ElementTree as ElementTree

import pytest

from scaffolder import changes, merge
from scaffolder.archunit import wiring
from scaffolder.detect import detect

MAIN = "src/main/java/com/acme/Main.java"
SOURCE = "package com.acme;\nclass Main {}\n"
OURS = ["**/DddArchitectureTest.java", "**/architecture/ddd/**", "**/shared/ddd/**"]
GATE, PRONE = ".*/architecture/(ddd/.*|DddArchitectureTest.java)", "-Xplugin:ErrorProne -XepExcludedPaths:"
PROPERTY, CHECKSTYLE = "properties/checkstyle.excludes", "maven-checkstyle-plugin"


def pom(body, name="shop"):
    return f"<project>\n  <artifactId>{name}</artifactId>\n  {body}\n</project>\n"


def plugin(name, settings="", runs=""):
    runs = runs and f"<executions><execution><configuration>{runs}</configuration></execution></executions>"
    settings = settings and f"<configuration>{settings}</configuration>"
    return (
        f"<build><plugins><plugin><artifactId>{name}</artifactId>{settings}{runs}</plugin></plugins></build>"
    )


def parent(name):
    return f"<parent><artifactId>{name}</artifactId></parent>"


def wire(project, records=None, archunit=True, module=""):
    context = {"archunit": archunit, "archunit_module": module, "archunit_package": "com.acme.architecture"}
    context["markers_package"] = "com.acme.shared.ddd"
    wired = wiring.wire(project.root, detect(project.root).jvm, context, records or {})
    changes.apply(project.root, wired.changes)
    return wired.records


def values(text, path):
    return [part for each in ElementTree.fromstring(text).findall(path) for part in each.text.split(",")]


@pytest.mark.parametrize(
    ("body", "path", "expected"),
    [
        (parent("corporate"), PROPERTY, OURS),
        (parent("spring-boot-starter-parent"), PROPERTY, []),
        (plugin(CHECKSTYLE), PROPERTY, OURS),
        (f"<profiles><profile>{plugin(CHECKSTYLE)}</profile></profiles>", PROPERTY, OURS),
        (plugin(CHECKSTYLE, runs="<excludes>gen/**</excludes>"), ".//excludes", ["gen/**", *OURS]),
        (
            f"<properties><checkstyle.excludes>gen/**</checkstyle.excludes></properties>{parent('corporate')}",
            PROPERTY,
            ["gen/**", *OURS],
        ),
        (plugin(CHECKSTYLE, "<configLocation>nohttp.xml</configLocation>"), PROPERTY, []),
        (plugin(CHECKSTYLE, "<includes>pom.xml</includes><excludes>x</excludes>"), ".//excludes", ["x"]),
        (plugin("maven-pmd-plugin"), ".//configuration/excludes[@combine.children]/exclude", OURS),
        (plugin("maven-pmd-plugin", "<excludes><exclude>x</exclude></excludes>"), ".//exclude", ["x", *OURS]),
        (plugin("spotless-maven-plugin", "<java><importOrder/></java>"), ".//java/excludes/exclude", OURS),
        (plugin("spotless-maven-plugin", "<yaml><prettier/></yaml>"), ".//java", []),
        (plugin("compiler", "<arg>-Xplugin:ErrorProne -Xep:A</arg>"), ".//arg", [f"{PRONE}{GATE} -Xep:A"]),
        (plugin("compiler", f"<arg>{PRONE}.*/gen/.*</arg>"), ".//arg", [f"{PRONE}{GATE}|.*/gen/.*"]),
        (plugin("modernizer-maven-plugin"), ".//ignorePackage", ["com.acme.architecture"]),
    ],
)
def test_a_maven_linter_skips_ours_beside_theirs_once_and_until_undone(project, body, path, expected):
    records = wire(project.write({MAIN: SOURCE, "pom.xml": pom(body)}))
    edited = project.read("pom.xml")

    assert values(edited, path) == expected
    assert wire(project, records) == records
    assert [change.text for change in merge.undo(project.root, records)] == [pom(body)]


@pytest.mark.parametrize("theirs", [{}, {"src/main/resources/archunit_ignore_patterns.txt": ".*Legacy.*"}])
def test_their_own_archunit_rules_pass_over_our_classes_only(project, theirs):
    script = "dependencies { testImplementation 'com.tngtech.archunit:archunit:0.13.1' }\n"
    rules = {"src/test/java/Rules.java": "import com.tngtech.archunit.lang.ArchRule;"}
    before = project.write({MAIN: SOURCE, "build.gradle": script} | rules | theirs).snapshot()

    records = wire(project, archunit=False)

    (file,) = project.root.rglob("archunit_ignore_patterns.txt")
    names = [
        "shared.ddd.DomainService",
        "architecture.ddd.Gate",
        "Legacy",
        "shared.Money",
        "architecture.Rules",
    ]
    patterns = file.read_text().splitlines()
    ignored = [
        name for name in names if any(re.fullmatch(each, f"<com.acme.{name}> is") for each in patterns)
    ]
    assert ignored == names[: 3 if theirs else 2]
    assert wire(project, records, archunit=False) == records
    changes.apply(project.root, merge.undo(project.root, records))
    assert project.snapshot() == before


def test_it_is_said_in_the_pom_that_has_the_linter(project):
    modules = "<modules><module>a</module><module>b</module></modules>"
    project.write({"pom.xml": pom(modules + plugin("maven-pmd-plugin"))})
    for name in "ab":
        project.write({f"{name}/{MAIN}": SOURCE, f"{name}/pom.xml": pom(parent("shop"), name)})

    wire(project, module="b")

    found = [values(project.read(name), ".//exclude") for name in ("pom.xml", "a/pom.xml", "b/pom.xml")]
    assert found == [OURS, [], []]


@pytest.mark.parametrize(
    ("name", "original", "for_the_gate"),
    [
        ("build.gradle", "plugins { id 'checkstyle'; id 'net.ltgt.errorprone' }\n", "excludedPaths"),
        ("pom.xml", pom(parent("corporate") + plugin("modernizer-maven-plugin")), "ignorePackage"),
    ],
)
def test_what_the_markers_need_does_not_depend_on_the_gate(project, name, original, for_the_gate):
    records = wire(project.write({MAIN: SOURCE, name: original}), archunit=False)
    without_gate = project.read(name)
    assert (without_gate.count(OURS[-1]), for_the_gate in without_gate) == (1, False)
    assert not wiring.is_wired(records)

    with_gate = wire(project, records)
    assert (project.read(name).count(OURS[-1]), for_the_gate in project.read(name)) == (1, True)

    going, left = wiring.without_gate(with_gate)
    assert ([change.text for change in merge.undo(project.root, going)], left) == ([without_gate], records)


def test_the_gate_opts_out_of_an_error_prone_that_no_pom_of_theirs_shows(installed):
    sources = list((installed("maven") / "src/test/java").rglob("*.java"))
    assert len(sources) > 50
    assert [path.name for path in sources if '\n@SuppressWarnings("all")\n' not in path.read_text()] == []
