"""What is added to a build, and when it is left alone."""

import re
import xml.etree.ElementTree as ElementTree
from types import SimpleNamespace

import pytest

from scaffolder.archunit import edits, markers, wiring
from scaffolder.archunit.obstacles import obstacles
from scaffolder.archunit.plan import plan
from scaffolder.archunit.survey import Survey
from scaffolder.detect import detect

CONTEXT = {
    "markers_package": "com.acme.shared.ddd",
    "archunit": True,
    "archunit_module": "",
    "archunit_package": "com.acme.architecture",
}
MAIN = {"src/main/java/com/acme/Main.java": "package com.acme;\nclass Main {}\n"}
GRADLE = "plugins {\n  id 'java'\n}\nrepositories { mavenCentral() }\n"
PLATFORM = "test { useJUnitPlatform() }\n"
BOOT = (
    "<parent><groupId>org.springframework.boot</groupId>"
    "<artifactId>spring-boot-starter-parent</artifactId><version>%s</version></parent>"
)


def uses(name):
    return {
        "src/test/java/com/acme/MainTest.java": f"package com.acme;\nimport {name};\nclass MainTest {{}}\n"
    }


def wrapper(version):
    return {"gradle/wrapper/gradle-wrapper.properties": f"distributionUrl=gradle-{version}-bin.zip\n"}


def pom(body=""):
    return {"pom.xml": f"<project>\n  <artifactId>shop</artifactId>\n  {body}\n</project>\n"}


def needing(name, version="1"):
    return (
        f"<dependencies><dependency><groupId>g</groupId><artifactId>{name}</artifactId>"
        f"<version>{version}</version></dependency></dependencies>"
    )


def plugin(name, body):
    return f"<build><plugins><plugin><artifactId>{name}</artifactId>{body}</plugin></plugins></build>"


JUPITER, JUNIT4 = uses("org.junit.jupiter.api.Test"), uses("org.junit.Test")


@pytest.fixture
def wire(project):
    def run(files):
        jvm = detect(project.write(MAIN | files).root).jvm
        chosen = plan(project.root, jvm)
        changes, records = wiring.wire(project.root, jvm, CONTEXT, {})
        text = changes[0].content.decode("utf-8", "surrogateescape") if changes else ""
        wired = SimpleNamespace(text=text, record=records.popitem()[1])
        return chosen, wired, obstacles(Survey(project.root, jvm, jvm.modules[0]))

    return run


def additions(wired):
    text = "".join(edit["added"] for edit in wired.record["edits"])
    names = re.findall(
        r"<artifactId>(.*?)<|[\"'][\w.]+:([\w-]+)|(useJUnitPlatform|mavenCentral|org\.slf4j[\"'])", text
    )
    return {"".join(name).strip("\"'") for name in names} - {"archunit", "tomlj"}


@pytest.mark.parametrize(
    ("files", "runner", "added"),
    [
        (
            {"build.gradle": GRADLE},
            "jupiter",
            {"junit-jupiter", "junit-platform-launcher", "useJUnitPlatform"},
        ),
        ({"build.gradle": "apply plugin: 'java'\n" + PLATFORM} | JUPITER, "jupiter", {"mavenCentral"}),
        ({"build.gradle": GRADLE + PLATFORM} | JUPITER, "jupiter", set()),
        ({"build.gradle": GRADLE + "// useJUnitPlatform()\n"} | JUNIT4, "junit4", set()),
        ({"build.gradle": GRADLE + "test { useTestNG() }\n"} | uses("org.testng.Assert"), "testng", set()),
        (
            {"build.gradle": GRADLE + PLATFORM} | uses("spock.lang.Specification"),
            "jupiter",
            {"junit-jupiter", "junit-platform-launcher"},
        ),
        (
            {"build.gradle": GRADLE + PLATFORM} | wrapper("7.4.2"),
            "jupiter",
            {"junit-jupiter", "junit-platform-launcher"},
        ),
        ({"build.gradle": GRADLE} | wrapper("5.6"), "junit4", {"junit"}),
        (pom(), "jupiter", {"junit-jupiter", "maven-surefire-plugin"}),
        (pom(BOOT % "3.5.0" + needing("spring-boot-starter-test")), "jupiter", set()),
        (pom(BOOT % "2.1.0.RELEASE"), "junit4", {"junit"}),
        (pom(plugin("maven-surefire-plugin", "<version>2.18</version>")), "junit4", {"junit"}),
        (pom(needing("spock-core", "1.3-groovy-2.5")) | uses("spock.lang.Specification"), "junit4", set()),
        (pom() | JUNIT4, "junit4", set()),
        (pom(needing("junit-bom")) | uses("io.kotest.core.spec.Spec"), "jupiter", {"junit-jupiter"}),
        (
            pom()
            | JUNIT4
            | {"src/main/java/com/acme/Log.java": "package com.acme;\nimport org.slf4j.Logger;"},
            "junit4",
            {"slf4j-api"},
        ),
    ],
)
def test_the_gate_runs_the_way_their_tests_do(wire, files, runner, added):
    chosen, wired, found = wire(files)

    assert (chosen.runner, additions(wired), found) == (runner, added, [])


@pytest.mark.parametrize(
    "files",
    [
        {
            "build.gradle": GRADLE
            + "dependencies {\n  testImplementation 'com.tngtech.archunit:archunit-junit5:1.3.0'\n}\n"
        },
        pom(needing("archunit-junit5", "1.3.0")),
        pom(needing("spring-modulith-starter-core")),
    ],
)
def test_an_archunit_that_is_there_is_kept(wire, files):
    _, wired, found = wire(files)

    assert not found
    assert "tomlj" in wired.text
    assert not any("tngtech" in edit["added"] for edit in wired.record["edits"])


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (
            {
                "build.gradle": GRADLE
                + "dependencies { testImplementation 'com.tngtech.archunit:archunit:0.23.1' }"
            },
            "needs 1.0",
        ),
        (
            {
                "build.gradle": GRADLE
                + "sourceCompatibility = 25\n"
                + "dependencies { testImplementation 'com.tngtech.archunit:archunit:1.3.0' }"
            },
            "needs 1.4.1",
        ),
        ({"build.gradle": GRADLE + "sourceCompatibility = 1.7\n"}, "Java 7"),
        ({"build.gradle": GRADLE, "gradle.lockfile": ""}, "gradle.lockfile"),
        ({"build.gradle": GRADLE, "gradle/verification-metadata.xml": "<x/>"}, "verification-metadata"),
        (
            {"build.gradle": GRADLE + "apply plugin: 'com.github.spotbugs'\nspotbugsTest { reports {} }"},
            "SpotBugs",
        ),
        ({"build.gradle": GRADLE + "modernizer { includeTestClasses = true }\n"}, "idioms"),
        (
            {"build.gradle": GRADLE + "sourceSets { test { java { srcDirs = ['t'] } } }\n"},
            "not in src/test/java",
        ),
        ({"build.gradle": GRADLE + "test {\n  useJUnitPlatform { includeTags 'fast' }\n}\n"}, "only some"),
        (pom() | {"src/test/java/module-info.java": "open module t {}"}, "Java module"),
        (pom("<dependencies>"), "not XML"),
        (pom() | {"src/test/kotlin/com/acme/architecture/DddArchitectureTest.kt": ""}, "of its own"),
        (pom() | uses("spock.lang.Specification"), "JUnit Platform"),
        (
            pom(
                plugin(
                    "maven-surefire-plugin",
                    "<configuration><includes><include>**/*Spec.java</include></includes></configuration>",
                )
            ),
            "only some",
        ),
        (
            pom(
                plugin(
                    "spotbugs-maven-plugin",
                    "<configuration><includeTests>true</includeTests></configuration>"
                    "<executions><execution/></executions>",
                )
            ),
            "SpotBugs",
        ),
    ],
)
def test_a_build_that_would_break_is_not_safe(wire, files, reason):
    chosen, _, found = wire(files)

    assert not chosen.safe
    assert [reason in each for each in found] == [True]


def test_a_java_formatter_that_could_not_start_keeps_the_gate_out_of_a_kotlin_build(project):
    project.write(
        pom(plugin("git-code-format-maven-plugin", "")) | {"src/main/kotlin/A.kt": "package com.acme"}
    )
    assert not plan(project.root, detect(project.root).jvm).safe

    project.write({".mvn/jvm.config": "--add-exports jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED"})
    assert plan(project.root, detect(project.root).jvm).safe


@pytest.mark.parametrize(("folder", "known"), [("$(검사) [x]", True), ("${tests}/java", False)])
def test_only_a_property_hides_the_folder_of_the_tests(project, folder, known):
    project.write(MAIN | pom(f"<build><testSourceDirectory>{folder}</testSourceDirectory></build>"))
    assert plan(project.root, detect(project.root).jvm).safe == known


def test_a_script_in_utf_16_is_never_edited(project):
    jvm = detect(project.write(MAIN | {"build.gradle": GRADLE.encode("utf-16")}).root).jvm

    assert obstacles(Survey(project.root, jvm, jvm.modules[0])) == ["it is not UTF-8 text"]
    assert wiring.wire(project.root, jvm, CONTEXT, {}).changes == []


POMS = {
    "tabs, CRLF, BOM, Latin-1": (
        b"\xef\xbb\xbf<project>\r\n\t<!-- caf\xe9 </dependencies> -->\r\n"
        b"\t<artifactId>a</artifactId>\r\n\t<dependencies>\r\n\t</dependencies>\r\n</project>"
    ),
    "one line": b"<project><artifactId>a</artifactId><dependencies></dependencies><build></build></project>",
    "empty tags": (
        b"<project>\n  <artifactId>a</artifactId>\n  <dependencies />\n  <build>\n    <plugins/>\n"
        b"  </build>\n</project>\n"
    ),
    "only other dependencies": (
        b"<project>\n  <artifactId>a</artifactId>\n  <dependencyManagement><dependencies/>"
        b"</dependencyManagement>\n"
        b"  <name><![CDATA[<dependencies>]]></name> <!-- it -->\n\n"
        b"  <profiles><profile><dependencies/></profile></profiles>\n</project>\n"
    ),
}


@pytest.mark.parametrize("original", POMS.values(), ids=POMS)
def test_a_pom_edit_lands_in_its_place_once_and_can_be_undone(wire, original):
    _, wired, _ = wire({"pom.xml": original})

    edited = ElementTree.fromstring(wired.text.encode("utf-8", "replace"))
    added = [each.text for each in edited.findall("dependencies/dependency/artifactId")]
    assert added == ["archunit", "tomlj", "junit-jupiter"]
    assert edited.findtext("build/plugins/plugin/artifactId") == "maven-surefire-plugin"
    assert wired.text.count("\r\n") in (0, wired.text.count("\n"))
    assert edits.undo(wired.text, wired.record).encode("utf-8", "surrogateescape") == original
    assert wire({"pom.xml": wired.text.encode("utf-8", "surrogateescape")})[1].record["edits"] == []


def test_a_pom_edit_takes_the_files_indentation(wire):
    _, wired, _ = wire({"pom.xml": POMS["tabs, CRLF, BOM, Latin-1"]})

    assert "\t\t<dependency>\r\n\t\t\t<groupId>org.tomlj</groupId>\r\n" in wired.text


@pytest.mark.parametrize("name", ["build.gradle", "build.gradle.kts"])
@pytest.mark.parametrize("original", ['plugins {\r\n\tid("java")\r\n} // no final line end', ""])
def test_a_gradle_edit_is_made_once_and_can_be_undone(wire, name, original):
    _, wired, _ = wire({name: original})

    assert wired.text.startswith(original + "\r\n\r\n// For" if original else "// For")
    assert edits.undo(f"// theirs\n{wired.text}", wired.record) == f"// theirs\n{original}"
    changed = wired.text.replace("tomlj:2", "tomlj:3")
    assert edits.undo(changed, wired.record) == changed
    assert wire({name: wired.text})[1].record["edits"] == []


def test_only_a_large_build_gets_more_heap(wire):
    many = {f"src/main/java/com/acme/T{number}.java": "package com.acme;" for number in range(1000)}

    assert "maxHeapSize" not in wire({"build.gradle": GRADLE})[1].text
    assert "maxHeapSize = maxHeapSize ?: '2g'" in wire(many)[1].text


def test_both_builds_of_a_project_that_has_two_get_the_lines(project):
    project.write(MAIN | JUPITER | pom() | {"build.gradle": GRADLE + PLATFORM})

    changes, _ = wiring.wire(project.root, detect(project.root).jvm, CONTEXT, {})

    assert {change.path for change in changes if b"tomlj" in change.content} == {"pom.xml", "build.gradle"}


def test_each_module_can_see_markers(project):
    needs = {"shared": [], "orders": ["shared"], "billing": ["shared"], "app": ["orders"], "tool": []}
    project.write({"settings.gradle": f"include {', '.join(map(repr, needs))}\n"})
    for name, others in needs.items():
        lines = "".join(f"  implementation project(':{other}')\n" for other in others)
        project.write({f"{name}/build.gradle": f"{GRADLE}dependencies {{\n{lines}}}\n"})
        project.write(
            {f"{name}/src/main/java/com/acme/{name}/A.java": f"package com.acme.{name};\nclass A {{}}\n"}
        )

    homes = markers.homes(project.root, detect(project.root).jvm)

    assert [home.folder for home in homes] == ["shared", "app", "tool"]
