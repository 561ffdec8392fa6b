"""What would turn a build red if the gate were added, or keep the gate from running in it."""

import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import NamedTuple

from packaging.version import Version

from scaffolder.archunit import pom, runners
from scaffolder.archunit.needs import ARCHUNIT
from scaffolder.archunit.survey import GATE_PACKAGE, Survey

# The newest class files that each release of ArchUnit reads.
_READS_UP_TO = {"1.0": 19, "1.0.1": 20, "1.1": 21, "1.2": 22, "1.3": 23, "1.4": 24, "1.4.1": 25, "1.4.2": 26}
_READS_UP_TO[ARCHUNIT.version] = 27


class _Sign(NamedTuple):
    """Patterns in the build files, and what they mean together."""

    reason: str
    present: tuple[str, ...]
    unless: str = r"(?!)"


_NAME_THE_FOLDER = "(name it with -d test_folder=FOLDER)"
_OWN_TEST_FOLDER = r"(sourceSets\.test\.|\btest\s*\{\s*)java\s*[.{]\s*(srcDirs\s*=|setSrcDirs)"
_SIGNS = (
    _Sign("it is a Kotlin Multiplatform build", (r"kotlin(\(\"|\.)multiplatform",)),
    _Sign(f"its tests are not in src/test/java {_NAME_THE_FOLDER}", (_OWN_TEST_FOLDER,)),
    _Sign("it fails on a version conflict between libraries", ("failOnVersionConflict",)),
    _Sign("it demands one version of SLF4J", ("<dependencyConvergence", "slf4j"), unless="spring-boot"),
    _Sign("Tycho builds it", ("<packaging>eclipse-",)),
    _Sign(
        "it compiles no Java tests", (r"default-testCompile</id>\s*<phase>none",), unless="<goal>testCompile"
    ),
)
_GRADLE_SIGNS = (
    _Sign("it forbids idioms that the gate keeps for Java 8", ("modernizer|forbiddenapis",)),
    _Sign(
        "SpotBugs checks its tests",
        (r"[\"']com\.github\.spotbugs[\"']|plugins\.spotbugs",),
        unless=r"spotbugsTest\W*((is)?[eE]nabled\W*false|ignoreFailures\W*true|onlyIf)",
    ),
)
_MAVEN_SIGNS = (
    _Sign("it formats Java with Prettier", ("prettier-maven-plugin",)),
    _Sign("it enforces the AOSP style", ("git-code-format|fmt-maven-plugin", "<aosp>true|<style>aosp")),
)


def obstacles(survey: Survey) -> list[str]:
    """Each reads as the end of "the build does not get it because ..."."""
    found = [reason for build in survey.builds for reason in _of_build(build)]
    if len({runners.needs_of(build).runner for build in survey.builds}) > 1:
        found.append("its Gradle and Maven builds run different test frameworks")
    return list(dict.fromkeys(found))


def _of_build(survey: Survey) -> Iterator[str]:
    java = int(survey.jvm.java_version.removeprefix("1.") or 8)
    if java < 8:
        yield f"it compiles for Java {java}, and ArchUnit needs 8"
    yield from _archunit_obstacles(survey, java)
    if survey.jvm.android:
        yield "it is an Android build, which has no plain test task"
    for sign in _SIGNS + (_MAVEN_SIGNS if survey.is_maven else _GRADLE_SIGNS):
        if all(map(survey.declares, sign.present)) and not survey.declares(sign.unless):
            yield sign.reason
    if (survey.root / survey.test_folder / "module-info.java").exists():
        yield "its tests are a Java module, which would have to require the gate's libraries"
    yield from _maven_obstacles(survey) if survey.is_maven else _gradle_obstacles(survey)
    if survey.has_namesake:
        yield "it has a DddArchitectureTest of its own, which has to be renamed or deleted"
    if _filters_out_the_gate(survey):
        yield "it runs only some of its tests, and DddArchitectureTest would not be among them"


def _archunit_obstacles(survey: Survey, java: int) -> Iterator[str]:
    present = runners.version(survey.jvm.archunit_version)
    if not present:
        return
    enough = [release for release, newest in _READS_UP_TO.items() if newest >= java]
    if enough and present < Version(enough[0]):
        yield f"it has ArchUnit {present}, and the gate needs {enough[0]} or newer on Java {java}"


def _maven_obstacles(survey: Survey) -> Iterator[str]:
    if not survey.poms:
        yield f"{survey.build_file} is not XML that can be edited safely"
    if any(map(_spotbugs_reads_tests, survey.poms)):
        yield "SpotBugs checks its tests"
    opens_javac = "jdk.compiler" in survey.read(posixpath.join(survey.jvm.folder, ".mvn/jvm.config"))
    if survey.declares("git-code-format") and "java" not in survey.jvm.languages and not opens_javac:
        yield "git-code-format would meet its first Java file, and .mvn/jvm.config lacks the exports it needs"
    if "${" in survey.test_folder or survey.test_folder.startswith(("..", "/")):
        yield f"the folder of its tests cannot be told from the POM {_NAME_THE_FOLDER}"
    if runners.lacks_jupiter_beside_another_engine(survey) and not runners.manages_junit(survey):
        yield "without an import of junit-bom, JUnit Jupiter may not fit the JUnit Platform of its tests"


def _spotbugs_reads_tests(project: pom.Element) -> bool:
    plugins = pom.plugins(project, "spotbugs-maven-plugin")
    bound = (each for each in plugins if each.first("executions/execution"))
    return any(table.value("includeTests") == "true" for each in bound for table in pom.settings(each))


def _gradle_obstacles(survey: Survey) -> Iterator[str]:
    if "\0" in survey.read(survey.build_file):
        yield "it is not UTF-8 text"
    locks = [survey.within("gradle.lockfile"), survey.within("gradle/dependency-locks")]
    locks += [
        posixpath.join(survey.jvm.folder, n) for n in ("gradle/verification-metadata.xml", "versions.lock")
    ]
    for name in locks:
        if (survey.root / name).exists():
            yield f"{name} would have to list the gate's libraries"


def _filters_out_the_gate(survey: Survey) -> bool:
    if not survey.is_maven:
        return _only_filtered(survey.read(survey.build_file))
    for project in survey.poms:
        for plugin in pom.plugins(project, "maven-surefire-plugin"):
            if any(plugin.first(f"configuration/{key}") for key in ("groups", "suiteXmlFiles")):
                return True
            if includes := [each.text for each in plugin.all("configuration/includes/include")]:
                name = f"base/{GATE_PACKAGE}/DddArchitectureTest"
                return not any(fnmatch(name, re.sub(r"\.(java|class|\*)$", "", each)) for each in includes)
    return False


def _only_filtered(script: str) -> bool:
    """Whether the `test` task itself, and not a second one for slow tests, picks what to run."""
    task = r"^(?:tasks\.)?(?:test|named(?:<Test>)?\(.test.[^)]*\)|withType\W+Test\b[^{\n]*) *\{.*?^}"
    blocks = re.findall(task, script, re.MULTILINE | re.DOTALL)
    return any(re.search(r"include(Tags|Categories|Groups)|\bsuites\b", block) for block in blocks)
