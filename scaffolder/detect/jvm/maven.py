"""Reading a Maven build: its POMs, with what they inherit from parents in the same repository."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from scaffolder.detect.jvm.declared import Declared, Dependency, Use, expand, java_release
from scaffolder.detect.manifests import invalid
from scaffolder.detect.result import Module
from scaffolder.detect.tree import Tree, join, parent

_COMPILER = "plugin[artifactId='maven-compiler-plugin']/configuration"
_JAVA_VERSION = (
    f".//{_COMPILER}/release",
    "properties/maven.compiler.release",
    f".//{_COMPILER}/source",
    "properties/maven.compiler.source",
    "properties/maven.compiler.target",
    "properties/java.version",
)
_LISTS: dict[str, Use] = {
    "parent": "managed",
    "dependencyManagement/dependencies/dependency": "managed",
    "build/pluginManagement/plugins/plugin": "managed",
    "build/plugins/plugin": "plugin",
    "dependencies/dependency": "main",
    "profiles/profile/dependencies/dependency": "main",
}


class Pom(NamedTuple):
    path: str
    lineage: list[Element]  # the POM itself, then its parents
    properties: dict[str, str]

    def own(self, element: Element, path: str) -> str:
        return expand(_text(element, path), r"\$\{([^}]+)\}", self.properties.get)

    def inherited(self, path: str) -> str:
        return next(filter(None, (self.own(element, path) for element in self.lineage)), "")

    @property
    def artifact(self) -> str:
        return self.own(self.lineage[0], "artifactId")

    @property
    def group(self) -> str:
        return self.properties["project.groupId"]


def read(tree: Tree, folder: str) -> Declared:
    parsed: dict[str, Element] = {}
    paths, poms = [join(folder, "pom.xml")], []
    for path in paths:  # grows as modules name theirs
        pom = _pom(path, _lineage(tree, path, parsed))
        poms.append(pom)
        for where in ("modules/module", "profiles/profile/modules/module", "subprojects/subproject"):
            named = [_pom_at(path, pom.own(entry, ".")) for entry in pom.lineage[0].iterfind(where)]
            paths += [module for module in dict.fromkeys(named) if tree.has(module) and module not in paths]
    seen: set[Element] = set()
    declared = {pom.path: list(_dependencies(pom, seen)) for pom in poms}
    own = {(pom.group, pom.artifact) for pom in poms}
    modules = []
    for pom in poms:
        needed = [d.artifact for d in declared[pom.path] if d.use == "main" and (d.group, d.artifact) in own]
        modules.append(
            Module(pom.artifact, parent(pom.path), pom.path, depends_on=tuple(dict.fromkeys(needed)))
        )
    versions = (java_release(pom.inherited(path)) for pom in poms for path in _JAVA_VERSION)
    return Declared(
        "maven",
        paths[0],
        modules,
        [dependency for each in declared.values() for dependency in each],
        name=re.sub(r"(^|-)(parent|root|aggregator)$", "", poms[0].artifact),
        group=poms[0].group,
        java_version=next(filter(None, versions), ""),
    )


def _pom(path: str, lineage: list[Element]) -> Pom:
    entries = (entry for element in reversed(lineage) for entry in element.findall("properties/*"))
    properties = {entry.tag: (entry.text or "").strip() for entry in entries}
    properties["project.parent.groupId"] = _text(lineage[0], "parent/groupId")
    properties["project.groupId"] = _text(lineage[0], "groupId") or properties["project.parent.groupId"]
    return Pom(path, lineage, properties)


def _dependencies(pom: Pom, seen: set[Element]) -> Iterator[Dependency]:
    """A parent's managed versions, which may be hundreds, are listed for the first POM that has them."""
    for element in pom.lineage:
        lists = [(path, use) for path, use in _LISTS.items() if use != "managed" or element not in seen]
        seen.add(element)
        for path, use in lists:
            for entry in element.iterfind(path):
                group, artifact, version = (
                    pom.own(entry, key) for key in ("groupId", "artifactId", "version")
                )
                for_tests = use == "main" and _text(entry, "scope") == "test"
                yield Dependency(group, artifact, version, "test" if for_tests else use, parent(pom.path))


def _lineage(tree: Tree, path: str, parsed: dict[str, Element]) -> list[Element]:
    lineage: list[Element] = []
    while tree.has(path):
        if path not in parsed:
            parsed[path] = _parse(tree, path)
        element = parsed[path]
        if lineage and (
            element in lineage or _text(element, "artifactId") != _text(lineage[-1], "parent/artifactId")
        ):
            break
        lineage.append(element)
        path = _pom_at(path, _text(element, "parent/relativePath") or "..")
    return lineage


def _pom_at(origin: str, reference: str) -> str:
    return join(parent(origin), reference.replace("\\", "/"), "" if reference.endswith(".xml") else "pom.xml")


def _parse(tree: Tree, path: str) -> Element:
    # Maven knows HTML's named entities, as in a developer's name; XML does not.
    content = re.sub(r"&\w+;", "_", tree.text(path))
    try:
        project = fromstring(content or "<project/>")
    except ParseError as error:
        invalid(tree, path, "XML", error.position[0])
        return Element("project")
    for element in project.iter():
        element.tag = element.tag.rpartition("}")[2]
    return project


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()
