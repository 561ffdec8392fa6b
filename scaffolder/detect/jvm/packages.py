"""The packages of the production sources, and the one that they all lie under."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from runtime.config.ddd import Layers
from runtime.layers import LAYERS, is_under
from runtime.scope import SOURCE_SUFFIXES, Scope, source_root
from scaffolder.detect.tree import Tree, join, relative

_DECLARATION = re.compile(
    r"""(?:\s|//[^\n]*|/\*.*?\*/|@[\w.:]+\s*(?:\((?:"[^"\n]*"|[^()]|\([^()]*\))*+\))?)*+"""
    r"package\s+([\w$`]+(?:\s*\.\s*[\w$`]+)*)",
    re.DOTALL,
)
_LAYER_WORDS = {word for layer in LAYERS for word in getattr(Layers(), layer).segments}


class Source(NamedTuple):
    """Files of one folder that are in one package."""

    folder: str
    package: str
    names: list[str]


def read(tree: Tree, folders: Iterable[str]) -> list[Source]:
    """The production sources in these folders.

    Few files are opened. Once a file's package mirrors its folder, so does the rest of that folder,
    and in Java the rest of its source root.
    """
    scope = Scope(tree.root)
    mirrored: set[str] = set()
    sources = []
    for folder in folders:
        if not (names := [name for name in tree.folders[folder] if name.endswith(SOURCE_SUFFIXES)]):
            continue
        root = source_root(folder)
        if not scope.is_production(f"{root or folder}/{names[0]}".lstrip("/")):
            continue
        if root in mirrored and names[0].endswith(".java"):
            sources.append(Source(folder, relative(folder, root).replace("/", "."), names))
        elif (package := _declared(tree, folder, names[0])) and f"/{folder}".endswith(_as_path(package)):
            sources.append(Source(folder, package, names))
            if root and folder == root + _as_path(package) and names[0].endswith(".java"):
                mirrored.add(root)
        else:
            sources += [Source(folder, _declared(tree, folder, name), [name]) for name in names]
    return sources


def count(sources: list[Source]) -> int:
    return sum(len(source.names) for source in sources)


def source_folders(sources: list[Source]) -> tuple[str, ...]:
    """The one with most files first."""
    counts: Counter[str] = Counter()
    for folder, package, names in sources:
        counts[source_root(folder) or f"/{folder}".removesuffix(_as_path(package))[1:]] += len(names)
    return tuple(folder for folder, _ in counts.most_common())


def languages(sources: list[Source]) -> tuple[str, ...]:
    kotlin = sum(name.endswith(".kt") for source in sources for name in source.names)
    counts = Counter(java=count(sources) - kotlin, kotlin=kotlin)
    return tuple(name for name, files in counts.most_common() if files)


def base_package(sources: list[Source], group: str) -> str:
    """The deepest package that holds the project's code, strays such as `db.migration` aside."""
    inside = [source for source in sources if source.package]
    base = ""
    while inside:
        following: dict[str, list[Source]] = {}
        for source in inside:
            following.setdefault(source.package[len(base) :].lstrip(".").partition(".")[0], []).append(source)
        segment = max(following, key=lambda segment: count(following[segment]))
        deeper = f"{base}.{segment}".strip(".")
        along_group = is_under(group, deeper)
        # The first two segments go by majority. Further down, only the build's group excuses strays.
        share = (
            0 if not base else 0.5 if "." not in base and "" not in following else 0.8 if along_group else 1
        )
        if not segment or count(following[segment]) < share * count(inside):
            break
        inside = following[segment]
        if segment in _LAYER_WORDS and not along_group and not _is_only_a_name(deeper, inside):
            break
        base = deeper
    return base


def _is_only_a_name(package: str, inside: list[Source]) -> bool:
    """Whether a package called like a layer, `com.acme.web`, is where the whole program lives."""
    below = {segment for source in inside for segment in source.package[len(package) :].split(".")}
    names = (name for source in inside if source.package == package for name in source.names)
    return len(below & _LAYER_WORDS) > 1 or any(
        re.search(r"(Application|App|Main)\.", name) for name in names
    )


def _as_path(package: str) -> str:
    return f"/{package.replace('.', '/')}" if package else ""


def from_group(group: str) -> str:
    """For a build with no sources yet."""
    return group if re.fullmatch(r"[a-z_][a-z0-9_]*(\.[a-z_][a-z0-9_]*)+", group) else ""


def _declared(tree: Tree, folder: str, name: str) -> str:
    declaration = _DECLARATION.match(tree.text(join(folder, name)))
    return re.sub(r"[\s`]", "", declaration[1]) if declaration else ""
