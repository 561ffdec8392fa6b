"""The lines for a Gradle script. They go at its end, so that no line of the team's has to be understood.

They are short statements without call chains, which every style of ktlint and ktfmt leaves as they are.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from runtime import layout
from scaffolder.archunit.edits import Edit, indented
from scaffolder.archunit.needs import LAUNCHER, Library, Needs

RECORD = "harness.record"

_INPUTS = (layout.CONFIG, layout.BASELINE, layout.SNAPSHOT, layout.PROJECT_FACTS)


class Place(NamedTuple):
    kotlin_dsl: bool
    to_root: str  # from the script's folder to the project's root, with a final slash unless empty
    multi_module: bool


def edits(script: str, needs: Needs, place: Place) -> list[Edit]:
    return [] if RECORD in script else appended(script, _gate(script, needs, place), place.kotlin_dsl)


def appended(script: str, lines: list[str], kotlin_dsl: bool) -> list[Edit]:
    gap = "" if not script else "\n" if script.endswith("\n") else "\n\n"
    return [Edit(len(script), gap + _styled(script, lines, kotlin_dsl))]


def addition(script: str, needs: Needs, place: Place) -> str:
    return _styled(script, _gate(script, needs, place), place.kotlin_dsl)


def has(script: str, lines: list[str]) -> bool:
    """Whether the script has these lines, in whatever layout and quotes."""
    wanted, present = (re.sub(r"[\s'\"]", "", text) for text in ("".join(lines), script))
    return wanted in present


def _styled(script: str, lines: list[str], kotlin_dsl: bool) -> str:
    found = re.search(r"^(\t| +)[A-Za-z]", script, re.MULTILINE)
    text = indented(lines, found[1] if found else "    ")
    return text.replace('"', "'") if not kotlin_dsl and script.count("'") >= script.count('"') else text


def _gate(script: str, needs: Needs, place: Place) -> list[str]:
    lines = ["// For DddArchitectureTest, which checks the DDD rules."]
    if needs.repository:
        lines += ["repositories {", "\tmavenCentral()", "}", ""]
    if needs.libraries:
        declared = [line for library in needs.libraries for line in _dependency(library, script, place)]
        lines += ["dependencies {", *declared, "}", ""]
    return lines + _test_task(needs, place)


def _dependency(library: Library, script: str, place: Place) -> list[str]:
    scope = "testRuntimeOnly" if library == LAUNCHER else "testImplementation"
    # A Kotlin script has typed accessors only for plugins of its own `plugins` block.
    if place.kotlin_dsl and not re.search(r"^\s*(testImplementation|implementation|api)\(", script, re.M):
        scope = f'"{scope}"'
    if library.without_slf4j:
        exclusion = 'exclude(group = "org.slf4j")' if place.kotlin_dsl else 'exclude group: "org.slf4j"'
        return [f'\t{scope}("{library}") {{', f"\t\t{exclusion}", "\t}"]
    return [f'\t{scope}("{library}")' if place.kotlin_dsl else f'\t{scope} "{library}"']


def _test_task(needs: Needs, place: Place) -> list[str]:
    lines = ['tasks.named<Test>("test") {' if place.kotlin_dsl else 'tasks.named("test") {']
    if needs.platform:
        lines.append("\tuseJUnitPlatform()")
    if needs.heap:
        lines.append('\tmaxHeapSize = maxHeapSize ?: "2g"')
    val = _val(place.kotlin_dsl)
    lines += [
        f'\tsystemProperty("{RECORD}", System.getProperty("{RECORD}", "false"))',
        f'\t{val} harness = fileTree("{place.to_root}.claude")',
        *(f'\tharness.include("{name.removeprefix(".claude/")}")' for name in _INPUTS),
        "\tinputs.files(harness).withPathSensitivity(PathSensitivity.RELATIVE)",
    ]
    if place.multi_module:
        kind = "SourceSetContainer::class" if place.kotlin_dsl else "SourceSetContainer"
        lines += [
            "\t// The rules read the classes of every module, without putting them on the class path.",
            "\trootProject.allprojects.forEach { module ->",
            f"\t\t{val} moduleSets = provider {{ module.extensions.findByType({kind}) }}",
            f'\t\t{val} moduleMain = provider {{ moduleSets.orNull?.findByName("main") }}',
            f"\t\t{val} moduleClasses = provider {{ moduleMain.orNull?.output?.classesDirs ?: files() }}",
            "\t\tinputs.files(moduleClasses).withPathSensitivity(PathSensitivity.RELATIVE)",
            "\t}",
        ]
    return [*lines, *_console(place), "}"]


def _console(place: Place) -> list[str]:
    """Left alone, Gradle shows neither a failure's message nor a warning."""
    return [
        '\ttestLogging.setExceptionFormat("full")',
        "\taddTestOutputListener { source, output ->",
        f'\t\t{_val(place.kotlin_dsl)} isOurs = source.className?.endsWith("DddArchitectureTest") == true',
        f'\t\tif (isOurs && output.destination.name{"" if place.kotlin_dsl else "()"} == "StdErr") {{',
        "\t\t\tSystem.err.print(output.message)",
        "\t\t}",
        "\t}",
    ]


def in_all(lines: list[str], ours: Sequence[str], kotlin_dsl: bool) -> list[str]:
    """Runs them in each project, once the plugins have set their tasks up. They may use `ours`."""
    patterns = f"val ours = listOf({_quoted(ours)})" if kotlin_dsl else f"def ours = [{_quoted(ours)}]"
    return _block(
        "gradle.projectsEvaluated", [patterns] * bool(ours) + _block("rootProject.allprojects", lines)
    )


def excluding(task_type: str, kotlin_dsl: bool) -> list[str]:
    return [f"{_each(task_type, kotlin_dsl)} {{ exclude(ours) }}"]


def excluding_from_spotless(kotlin_dsl: bool) -> list[str]:
    """Its `targetExclude` would replace the team's."""
    lines = ["target -= fileTree(projectDir).include(ours)"]
    if kotlin_dsl:
        lines = [
            'val target = property("target") as FileCollection',
            'setProperty("target", target - fileTree(projectDir) { include(ours) })',
        ]
    return _block("tasks.configureEach", _block('if (name == "spotlessJava")', lines))


def excluding_from_error_prone(pattern: str, kotlin_dsl: bool) -> list[str]:
    """Names no type of the plugin, which the script may not have on its class path."""
    lines = [
        'def unchecked = options.extensions.findByName("errorprone")?.excludedPaths',
        'unchecked?.set([unchecked.orNull, gate].findAll().join("|"))',
    ]
    if kotlin_dsl:
        lines = [
            'val linter = (options as ExtensionAware).extensions.findByName("errorprone")',
            'val paths = linter?.withGroovyBuilder { getProperty("excludedPaths") } as Provider<*>?',
            'paths?.withGroovyBuilder { "set"(listOfNotNull(paths.orNull, gate).joinToString("|")) }',
        ]
    return _block(_each("JavaCompile", kotlin_dsl), [f'{_val(kotlin_dsl)} gate = "{pattern}"', *lines])


def _each(task_type: str, kotlin_dsl: bool) -> str:
    return (
        f"tasks.withType<{task_type}>().configureEach"
        if kotlin_dsl
        else f"tasks.withType({task_type}).configureEach"
    )


def _block(opening: str, lines: list[str]) -> list[str]:
    return [f"{opening} {{", *(f"\t{line}" for line in lines), "}"]


def _val(kotlin_dsl: bool) -> str:
    return "val" if kotlin_dsl else "def"


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
