"""The packages of the production sources, and the one that they all lie under."""

import re
from collections import Counter
from typing import NamedTuple

from runtime.config.ddd import Layers
from runtime.layers import LAYERS
from runtime.scope import source_root
from scaffolder.detect.tree import Tree, base_name, parent

_DECLARATION = re.compile(
    r"""(?:\s|//[^\n]*|/\*.*?\*/|@[\w.:]+\s*(?:\((?:"[^"\n]*"|[^()]|\([^()]*\))*+\))?)*+"""
    r"package\s+([\w$`]+(?:\s*\.\s*[\w$`]+)*)",
    re.DOTALL,
)
_LAYER_WORDS = {word for layer in LAYERS for word in getattr(Layers(), layer).segments}


class Source(NamedTuple):
    path: str
    package: str

    @property
    def language(self) -> str:
        return "kotlin" if self.path.endswith(".kt") else "java"

    @property
    def type_name(self) -> str:
        return base_name(self.path).partition(".")[0]


def read(tree: Tree, paths: list[str]) -> list[Source]:
    """Once a file's package mirrors its folder, the rest of that folder is taken to be in it too."""
    mirrored: dict[str, str] = {}
    sources = []
    for path in paths:
        folder = parent(path)
        package = mirrored.get(folder)
        if package is None:
            declaration = _DECLARATION.match(tree.text(path))
            package = re.sub(r"[\s`]", "", declaration[1]) if declaration else ""
            if package and f"/{folder}".endswith(_as_path(package)):
                mirrored[folder] = package
        sources.append(Source(path, package))
    return sources


def source_folders(sources: list[Source]) -> tuple[str, ...]:
    """The one with most files first."""
    counts: Counter[str] = Counter()
    for (folder, package), count in Counter((parent(s.path), s.package) for s in sources).items():
        counts[source_root(folder) or f"/{folder}".removesuffix(_as_path(package))[1:]] += count
    return tuple(folder for folder, _ in counts.most_common())


def languages(sources: list[Source]) -> tuple[str, ...]:
    return tuple(name for name, _ in Counter(source.language for source in sources).most_common())


def base_package(sources: list[Source], group: str) -> str:
    """The deepest package that holds the project's code, strays such as `db.migration` aside."""
    counts = Counter(tuple(source.package.split(".")) for source in sources if source.package)
    starts = {
        source.package for source in sources if source.type_name.endswith(("Application", "App", "Main"))
    }
    base: list[str] = []
    while counts:
        depth = len(base)
        following: Counter[str] = Counter()
        for segments, count in counts.items():
            following["".join(segments[depth : depth + 1])] += count
        segment, count = following.most_common(1)[0]
        deeper = ".".join([*base, segment])
        along_group = f"{group}.".startswith(f"{deeper}.")
        share = (
            0.0 if depth == 0 else 0.5 if depth == 1 and "" not in following else 0.8 if along_group else 1
        )
        counts = Counter(
            {name: count for name, count in counts.items() if name[depth : depth + 1] == (segment,)}
        )
        if not segment or count < share * following.total():
            break
        if segment in _LAYER_WORDS and not along_group and not _is_only_a_name(deeper, counts, starts):
            break
        base.append(segment)
    return ".".join(base)


def _is_only_a_name(package: str, inside: Counter[tuple[str, ...]], starts: set[str]) -> bool:
    """Whether a package called like a layer, `com.acme.web`, is where the whole program lives."""
    depth = package.count(".") + 1
    layers_below = {segment for segments in inside for segment in segments[depth:]} & _LAYER_WORDS
    return len(layers_below) > 1 or any(f"{start}.".startswith(f"{package}.") for start in starts)


def _as_path(package: str) -> str:
    return f"/{package.replace('.', '/')}" if package else ""


def from_group(group: str) -> str:
    """For a build with no sources yet."""
    return group if re.fullmatch(r"[a-z_][a-z0-9_]*(\.[a-z_][a-z0-9_]*)+", group) else ""
