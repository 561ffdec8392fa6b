"""Projects in languages without a type. Knowing them keeps their tooling from deciding the type."""

from collections.abc import Iterator

from scaffolder.detect.languages import OTHERS
from scaffolder.detect.result import Component, Part
from scaffolder.detect.tree import Tree, is_aside, parent, within

_MANIFESTS = tuple(ending for endings, _ in OTHERS.values() for ending in endings)


def find(tree: Tree) -> Iterator[Part]:
    manifests = [path for path in tree.ending_in(_MANIFESTS) if not is_aside(parent(path))]
    for language, (endings, suffixes) in OTHERS.items():
        found: list[str] = []
        for path in manifests:
            folder = parent(path)
            if path.endswith(endings) and not any(within(folder, outer) for outer in found):
                found.append(folder)
                count = len(tree.sources(folder, suffixes))
                yield Part(
                    folder,
                    "other",
                    stack=(Component(language),),
                    source_files=count,
                    evidence=(f"{path}: a project in {language}",),
                    tooling=not count,
                )
