"""The elements for a pom.xml, each put last in its section so that it wins no version conflict."""

import re

from scaffolder.archunit.edits import Edit, indented
from scaffolder.archunit.needs import SUREFIRE_VERSION, Library, Needs
from scaffolder.archunit.pom import Element

_LAST_SECTIONS = ("repositories", "pluginRepositories", "build", "reporting", "profiles")


def edits(text: str, project: Element, needs: Needs) -> list[Edit]:
    by_place: dict[int, Edit] = {}
    for path, lines in _sections(needs).items():
        edit = insertion(text, project, path.split("/"), lines)
        earlier = by_place.get(edit.at)
        by_place[edit.at] = edit._replace(added=earlier.added + edit.added) if earlier else edit
    return list(by_place.values())


def addition(needs: Needs) -> str:
    sections = (_within(path.split("/"), lines) for path, lines in _sections(needs).items())
    return "".join(indented(lines, "    ") for lines in sections)


def _sections(needs: Needs) -> dict[str, list[str]]:
    sections = {}
    if needs.java_level:
        sections["properties"] = _values({"maven.compiler.source": "8", "maven.compiler.target": "8"})
    if needs.libraries:
        declared = [line for library in needs.libraries for line in _dependency(library)]
        sections["dependencies"] = [
            "<!-- For DddArchitectureTest, which checks the DDD rules. -->",
            *declared,
        ]
    if needs.platform:
        surefire = {"artifactId": "maven-surefire-plugin", "version": SUREFIRE_VERSION}
        sections["build/plugins"] = _within(["plugin"], _values(surefire))
    return sections


def _dependency(library: Library) -> list[str]:
    lines = _values(
        {"groupId": library.group, "artifactId": library.name, "version": library.version, "scope": "test"}
    )
    if library.without_slf4j:
        slf4j = _values({"groupId": "org.slf4j", "artifactId": "slf4j-api"})
        lines += _within(["exclusions", "exclusion"], slf4j)
    return _within(["dependency"], lines)


def _values(values: dict[str, str]) -> list[str]:
    return [f"<{name}>{value}</{name}>" for name, value in values.items() if value]


def _within(path: list[str], lines: list[str]) -> list[str]:
    for name in reversed(path):
        lines = [f"<{name}>", *(f"\t{line}" for line in lines), f"</{name.split()[0]}>"]
    return lines


def insertion(text: str, parent: Element, path: list[str], lines: list[str]) -> Edit:
    """Puts `lines` last in the element at `path`, which is created as far as it is missing."""
    first_child = re.search(r"<project\b[^>]*>\s*?\n([ \t]+)<", text)
    unit = first_child[1] if first_child else "    "
    while path and (child := parent.first(path[0])):
        parent, path = child, path[1:]
    outer = _margin(text, parent.start)
    margin = (_margin(text, parent.children[-1].start) if parent.children else "") or outer + unit
    block = indented(_within(path, lines), unit, margin)
    if parent.empty_tag:
        tag = text[parent.start : parent.content_start]
        return Edit(parent.start, f"<{parent.name}>\n{block}{outer}</{parent.name}>", tag)
    later = [child for child in parent.children if child.name in _LAST_SECTIONS]
    if parent.name == "project" and path != ["build", "plugins"] and later:
        earlier = [child for child in parent.children if child.start < later[0].start]
        if earlier and not earlier[-1].empty_tag:
            return _on_own_lines(text, text.index(">", earlier[-1].content_end) + 1, block)
    return _on_own_lines(text, len(text[: parent.content_end].rstrip()), block)


def _on_own_lines(text: str, after: int, block: str) -> Edit:
    """Starts below the line that ends at `after`, give or take white space and a comment."""
    rest = re.compile(r"[ \t]*(?:<!--(?:(?!-->).)*-->[ \t]*)?\r?\n").match(text, after)
    return Edit(rest.end(), block) if rest else Edit(after, f"\n{block}")


def _margin(text: str, offset: int) -> str:
    before = text[text.rfind("\n", 0, offset) + 1 : offset]
    return before if before.isspace() else ""
