"""Reads a pom.xml with the offset of each element, which XML parsers do not give."""

import re
from collections.abc import Iterator
from typing import Self

_MARKUP = re.compile(
    r"<!--.*?-->|<!\[CDATA\[.*?]]>|<[?!].*?>"
    r"|<(?P<closes>/)?(?P<name>[^\s<>/]+)(?:\"[^\"]*\"|'[^']*'|[^<>\"'])*?(?P<empty>/)?>",
    re.DOTALL,
)


class Element:
    def __init__(self, name: str, start: int, content_start: int) -> None:
        self.name, self.start = name, start
        self.content_start = self.content_end = content_start
        self.empty_tag = False
        self.text = ""
        self.children: list[Self] = []

    def all(self, path: str) -> Iterator[Self]:
        first, _, rest = path.partition("/")
        for child in self.children:
            if child.name == first:
                yield from child.all(rest) if rest else [child]

    def first(self, path: str) -> Self | None:
        return next(self.all(path), None)

    def value(self, path: str) -> str:
        found = self.first(path)
        return found.text if found else ""


def parse(text: str) -> Element | None:
    """The `project` element, or None if the text is no well-formed POM."""
    open_elements = [Element("", 0, 0)]
    for tag in _MARKUP.finditer(text):
        if tag["closes"]:
            element = open_elements.pop()
            if element.name != tag["name"]:
                return None
            element.content_end = tag.start()
            element.text = "" if element.children else text[element.content_start : tag.start()].strip()
        elif tag["name"]:
            element = Element(tag["name"], tag.start(), tag.end())
            element.empty_tag = bool(tag["empty"])
            open_elements[-1].children.append(element)
            if not element.empty_tag:
                open_elements.append(element)
    return open_elements[0].first("project") if len(open_elements) == 1 else None


def plugins(project: Element, name: str) -> list[Element]:
    """Where the build, outside its profiles, declares or manages a plugin."""
    declared = [*project.all("build/plugins/plugin"), *project.all("build/pluginManagement/plugins/plugin")]
    return [plugin for plugin in declared if plugin.value("artifactId") == name]


def settings(plugin: Element) -> list[Element]:
    return [*plugin.all("configuration"), *plugin.all("executions/execution/configuration")]
