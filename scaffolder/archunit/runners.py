"""Fits the gate to the way a module already runs its tests, so that none of them is switched on or off."""

import posixpath
import re

from packaging.version import InvalidVersion, Version

from scaffolder.archunit import pom
from scaffolder.archunit.needs import ARCHUNIT, JUNIT4, JUPITER, LAUNCHER, TOMLJ, Library, Needs, Runner
from scaffolder.archunit.survey import Survey

_PLATFORM_SWITCH = r"useJUnitPlatform|useJUnitJupiter|useSpock|useKotlinTest|io\.micronaut\."
_JUNIT4_TESTS = r"org\.junit\.(Test|\*|runner)|junit\.framework"
_SPOCK_1 = r"\b1\.\d-groovy"
_FILES_IN_DEFAULT_HEAP = 1000
_OTHER_ENGINES = r"spock\.lang|io\.kotest|net\.jqwik"


def version(text: str) -> Version | None:
    try:
        return Version(re.sub(r"[.-][A-Za-z].*", "", text))
    except InvalidVersion:
        return None


def needs_of(survey: Survey) -> Needs:
    runner = _runner(survey)
    libraries = [*_gate_libraries(survey), *_runner_libraries(survey, runner)]
    if survey.is_maven:
        return Needs(
            runner,
            tuple(libraries),
            platform=runner == "jupiter" and not survey.tests and not _has_surefire(survey),
            java_level=not _compiles_java(survey),
        )
    return Needs(
        runner,
        tuple(libraries),
        platform=runner == "jupiter" and not survey.declares(_PLATFORM_SWITCH),
        repository=not survey.declares(r"\brepositories\b") and not _fetches_libraries(survey),
        heap=survey.production_files > _FILES_IN_DEFAULT_HEAP,
    )


def lacks_jupiter_beside_another_engine(survey: Survey) -> bool:
    return _runner(survey) == "jupiter" and survey.tests_use(_OTHER_ENGINES) and not _has_jupiter(survey)


def manages_junit(survey: Survey) -> bool:
    return survey.declares("junit-bom") or (survey.is_maven and bool(survey.jvm.spring_boot_version))


def surefire_version(survey: Survey) -> Version | None:
    """Only one that the build's own files pin."""
    for project in survey.poms:
        for plugin in pom.plugins(project, "maven-surefire-plugin"):
            if pinned := plugin.value("version"):
                name = f"properties/{pinned.strip('${}')}"
                return version(next(filter(None, (each.value(name) for each in survey.poms)), pinned))
    return None


def _runner(survey: Survey) -> Runner:
    if not survey.is_maven:
        if survey.declares(r"\buseTestNG\b"):
            return "testng"
        if survey.declares(_PLATFORM_SWITCH):
            return "jupiter"
        if survey.tests_use(_JUNIT4_TESTS) or survey.declares(rf"\buseJUnit\(|{_SPOCK_1}"):
            return "junit4"
        # Before version 6, Gradle cannot align a launcher with Jupiter.
        needs_junit4 = survey.tests_use(r"kotlin\.test") or _wraps_gradle(survey, "[1-5]")
        return "junit4" if needs_junit4 and not survey.tests_use(r"org\.junit\.jupiter") else "jupiter"
    surefire = surefire_version(survey)
    if survey.tests_use(r"org\.junit\.jupiter") and not (surefire and surefire < Version("2.22")):
        return "jupiter"
    if survey.tests_use(r"org\.testng"):
        return "testng"
    if survey.tests_use(_JUNIT4_TESTS) or survey.declares(_SPOCK_1):
        return "junit4"
    boot = version(survey.jvm.spring_boot_version)
    too_old = (surefire and surefire < Version("2.22")) or (boot and boot < Version("2.2"))
    return "junit4" if too_old else "jupiter"


def _gate_libraries(survey: Survey) -> list[Library]:
    boot = version(survey.jvm.spring_boot_version)
    # ArchUnit brings SLF4J 2, which would silence a logger made for 1.7, in Maven even in production.
    own_slf4j = not (boot and boot.major >= 3) and any(
        re.search(r"org\.slf4j|\.slf4j\.Slf4j", text) for text in survey.production
    )
    archunit = ARCHUNIT._replace(
        version=survey.jvm.archunit_version or ARCHUNIT.version, without_slf4j=own_slf4j
    )
    present = {archunit: _depends_on(survey, "archunit"), TOMLJ: _depends_on(survey, "tomlj")}
    # Declaring it for tests would take it off the production class path.
    if survey.is_maven and _depends_on(survey, "spring-modulith-(core|starter-(?!insight))"):
        present[archunit] = True
    return [library for library, there in present.items() if not there]


def _runner_libraries(survey: Survey, runner: Runner) -> list[Library]:
    if runner == "junit4":
        there = survey.tests_use(_JUNIT4_TESTS) or _depends_on(survey, "junit$|junit:junit|spock-core")
        return [] if there else [JUNIT4]
    if runner == "testng":
        return []
    libraries = (
        [] if _has_jupiter(survey) else [JUPITER._replace(version="") if manages_junit(survey) else JUPITER]
    )
    return [*libraries, LAUNCHER] if _lacks_launcher(survey, bool(libraries)) else libraries


def _lacks_launcher(survey: Survey, adds_jupiter: bool) -> bool:
    """Gradle 9 has none of its own, and that of an earlier Gradle is too old for the Jupiter that we add."""
    if survey.is_maven or survey.declares(r"platform.launcher|useJUnitJupiter"):
        return False
    return adds_jupiter or not (survey.tests or _wraps_gradle(survey, "[1-7]"))


def _wraps_gradle(survey: Survey, major: str) -> bool:
    wrapper = survey.read(posixpath.join(survey.jvm.folder, "gradle/wrapper/gradle-wrapper.properties"))
    return re.search(rf"gradle-{major}\.", wrapper) is not None


def _has_jupiter(survey: Survey) -> bool:
    bringers = r"(?<!mockito-)junit.jupiter|spring-boot-starter-([\w-]+-)?test|kotlin-test-junit5"
    return (
        survey.tests_use(r"org\.junit\.jupiter")
        or survey.declares("useJUnitJupiter")
        or _depends_on(survey, bringers)
    )


def _depends_on(survey: Survey, name: str) -> bool:
    """Errs towards no where the build is a script: Gradle does not mind hearing of a library twice."""
    if survey.is_maven:
        declared = (each for project in survey.poms for each in project.all("dependencies/dependency"))
        return any(re.search(name, dependency.value("artifactId")) for dependency in declared)
    line = rf"^\s*\"?(testImplementation|testCompile|implementation|api)\b.*({name})"
    return re.search(line, survey.read(survey.build_file), re.MULTILINE) is not None


def _has_surefire(survey: Survey) -> bool:
    return survey.declares("maven-surefire-plugin|spring-boot-starter-parent")


def _compiles_java(survey: Survey) -> bool:
    outside_parent = any(each.first("parent") for each in survey.poms[-1:])
    return "java" in survey.module.languages or outside_parent or survey.declares(r"maven.compiler")


def _fetches_libraries(survey: Survey) -> bool:
    """A company's init script or plugin may be what names its repository."""
    return survey.declares(r"[\"'][\w.-]+:[\w.-]+(:[^\"'\s]+)?[\"']|\blibs\.")
