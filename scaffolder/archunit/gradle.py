"""The lines for a Gradle script. They go at its end, so that no line of the team's has to be understood."""

import re
from typing import NamedTuple

from runtime import layout
from scaffolder.archunit.edits import Edit, indented
from scaffolder.archunit.needs import LAUNCHER, Library, Needs

RECORD = "harness.record"

_INPUTS = (layout.CONFIG, layout.BASELINE, layout.PROJECT_FACTS)
_OUR_FILES = ("**/DddArchitectureTest.java", "**/architecture/ddd/*", "**/shared/ddd/*")


class Place(NamedTuple):
    kotlin_dsl: bool
    to_root: str  # from the script's folder to the project's root, with a final slash unless empty
    multi_module: bool


def edits(script: str, needs: Needs, place: Place) -> list[Edit]:
    gap = "" if not script else "\n" if script.endswith("\n") else "\n\n"
    return [Edit(len(script), gap + addition(script, needs, place))]


def addition(script: str, needs: Needs, place: Place) -> str:
    lines = ["// For DddArchitectureTest, which checks the DDD rules."]
    if needs.repository:
        lines += ["repositories {", "\tmavenCentral()", "}", ""]
    if needs.libraries:
        declared = [line for library in needs.libraries for line in _dependency(library, script, place)]
        lines += ["dependencies {", *declared, "}", ""]
    lines += _test_task(needs, place)
    for linter in needs.linters:
        lines += ["", *_exemption(linter, place)]
    found = re.search(r"^(\t| +)[A-Za-z]", script, re.MULTILINE)
    text = indented(lines, found[1] if found else "    ")
    return text.replace('"', "'") if not place.kotlin_dsl and script.count("'") >= script.count('"') else text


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
    names = ", ".join(f'"{name.removeprefix(".claude/")}"' for name in _INPUTS)
    lines += [
        f'\tsystemProperty("{RECORD}", System.getProperty("{RECORD}", "false"))',
        f'\tinputs.files(fileTree("{place.to_root}.claude") {{ include({names}) }})',
        "\t\t.withPathSensitivity(PathSensitivity.RELATIVE)",
    ]
    if place.multi_module:
        lines += [
            "\t// The rules read the classes of every module, without putting them on the class path.",
            f"\tinputs.files(provider {{ {_all_classes(place)} }})",
            "\t\t.withPathSensitivity(PathSensitivity.RELATIVE)",
        ]
    return [*lines, *_console(place), "}"]


def _console(place: Place) -> list[str]:
    """Left alone, Gradle shows neither a failure's message nor a warning."""
    ours = 'source.className?.endsWith("DddArchitectureTest") == true && output.destination.name'
    return [
        '\ttestLogging.setExceptionFormat("full")',
        "\taddTestOutputListener { source, output ->",
        f'\t\tif ({ours}{"" if place.kotlin_dsl else "()"} == "StdErr") {{',
        "\t\t\tSystem.err.print(output.message)",
        "\t\t}",
        "\t}",
    ]


def _all_classes(place: Place) -> str:
    each, kind = ("mapNotNull", "::class") if place.kotlin_dsl else ("findResults", "")
    main = f'it.extensions.findByType(SourceSetContainer{kind})?.findByName("main")'
    return f"rootProject.allprojects.{each} {{ {main}?.output?.classesDirs }}"


def _exemption(linter: str, place: Place) -> list[str]:
    tasks = f"tasks.withType<{linter}>()" if place.kotlin_dsl else f"tasks.withType({linter})"
    patterns = ", ".join(f'"{pattern}"' for pattern in _OUR_FILES)
    exemption = f"{tasks}.configureEach {{ exclude({patterns}) }}"
    return ["rootProject.allprojects {", f"\t{exemption}", "}"] if place.multi_module else [exemption]
