"""The layers that the code has, and package patterns for where the default segments misread it.

A wrong pattern blocks good code, so each proposal needs the shape of the code to show it.
"""

import re
from collections.abc import Iterator

from runtime.config import Config
from runtime.config.ddd import Layers
from runtime.config.project import ProjectFacts
from runtime.layers import LAYERS, Layer, is_under, layer_of, own_segments
from scaffolder.detect.jvm.packages import Source

Patterns = dict[str, tuple[str, ...]]

_DEFAULTS = Layers()
_PACKAGE = re.compile(r"[\w$]+(\.[\w$]+)*")
_USE_CASE = re.compile(r".*(Service|UseCase|Usecase|Handler|Command|Query|Facade|Port|Impl|Dto|DTO)")
# What a feature keeps beside its model.
_NOT_THE_MODEL = (
    "service",
    "services",
    "dto",
    "dtos",
    "api",
    "repository",
    "dao",
    "mapper",
    "facade",
    "config",
)


class Packages:
    """The packages below the base package, those that only hold others included."""

    def __init__(self, sources: list[Source], base: str) -> None:
        self.base = base
        self.files: dict[str, list[str]] = {}
        self.children: dict[str, set[str]] = {}
        for source in sources:
            self.files.setdefault(source.package, []).extend(source.names)
        for deepest in filter(_PACKAGE.fullmatch, self.files):
            package = deepest
            while package not in ("", base):
                package, _, name = package.rpartition(".")
                is_known = package in self.children
                self.children.setdefault(package, set()).add(name)
                if is_known:
                    break
        self._outer = sorted(name for name in self.children if is_under(name, base))

    def named(self, *names: str) -> list[tuple[str, str]]:
        """Each package with such a last segment, and its parent."""

        return [
            (_dotted(outer, name), outer)
            for outer in self._outer
            for name in names
            if name in self.children[outer]
        ]

    def inside(self, package: str) -> list[str]:
        return [_dotted(package, name) for name in sorted(self.children.get(package, ()))]

    def has(self, package: str, names: tuple[str, ...]) -> bool:
        return not self.children.get(package, set()).isdisjoint(names)

    def layer(self, package: str) -> Layer | None:
        return layer_of(package, Config(project=ProjectFacts(base_package=self.base)))


def propose(packages: Packages) -> Patterns:
    proposed: dict[str, dict[str, None]] = {}
    for finder in (_models, _features_under_domain, _features_under_infrastructure, _application_as_a_noun):
        for layer, package in finder(packages):
            proposed.setdefault(layer, {})[f"{package}.."] = None
    return {layer: tuple(patterns) for layer, patterns in proposed.items()}


def layers_by_package(packages: Packages, patterns: Patterns) -> dict[str, Layer]:
    config = _config(packages.base, patterns)
    every = {*packages.files, *(inner for outer in packages.children for inner in packages.inside(outer))}
    return {name: layer for name in sorted(every) if (layer := layer_of(name, config))}


def outermost(layers: dict[str, Layer]) -> Patterns:
    starts = [name for name, layer in layers.items() if layers.get(name.rpartition(".")[0]) != layer]
    found = {layer: tuple(name for name in starts if layers[name] == layer) for layer in LAYERS}
    return {layer: names for layer, names in found.items() if names}


def _models(packages: Packages) -> Iterator[tuple[str, str]]:
    """`model` or `core` beside `application` is the domain, unless some package is called `domain`."""
    cores = [(core, outer) for core, outer in packages.named("core") if _holds_only_a_model(packages, core)]
    models = [
        (model, outer) for model, outer in (*packages.named("model"), *cores) if not packages.layer(model)
    ]
    if packages.named("domain") or not any(
        packages.has(o, _DEFAULTS.application.segments) for _, o in models
    ):
        return
    for model, outer in models:
        if packages.has(outer, _DEFAULTS.application.segments + _DEFAULTS.infrastructure.segments):
            yield "domain", model
            # A pattern outranks the segments, so `model.infra` needs its own.
            inner = [name for name in sorted(packages.files) if name.startswith(f"{model}.")]
            yield from ((layer, name) for name in inner if (layer := packages.layer(name)))


def _holds_only_a_model(packages: Packages, core: str) -> bool:
    """A `core` is as often shared tools or use cases. A model has repositories beside their types."""
    inner = [name for name in packages.files if is_under(name, core)]
    if any(packages.layer(name) or name.rpartition(".")[2] in ("config", "util", "utils") for name in inner):
        return False
    types = {file.partition(".")[0] for name in inner for file in packages.files[name]}
    return sum(f"{name}Repository" in types for name in types) >= 2


def _features_under_domain(packages: Packages) -> Iterator[tuple[str, str]]:
    """In `domain.order.controller`, `domain` lists features: their services and DTOs are not the model."""
    for domain, _ in packages.named("domain"):
        features = packages.inside(domain)
        if any(_is_whole_feature(packages, feature) for feature in features):
            for name in _NOT_THE_MODEL:
                if any(packages.has(feature, (name,)) for feature in features):
                    yield "unlayered", f"{domain}.*.{name}"


def _is_whole_feature(packages: Packages, package: str) -> bool:
    names = packages.children.get(package, set()) - {"interfaces"}
    has_controllers = not names.isdisjoint(_DEFAULTS.presentation.segments)
    return has_controllers or {"api", "dto"} <= names or {"application", "domain"} <= names


def _features_under_infrastructure(packages: Packages) -> Iterator[tuple[str, str]]:
    """An `infrastructure` of whole features, each with a domain, is shared code that any layer builds on."""
    for package, _ in packages.named(*_DEFAULTS.infrastructure.segments):
        features = [inner for inner in packages.inside(package) if packages.has(inner, ("domain",))]
        if sum(packages.has(feature, ("service", "application")) for feature in features) >= 3:
            yield "unlayered", package


def _application_as_a_noun(packages: Packages) -> Iterator[tuple[str, str]]:
    """An application for a loan or a job."""
    entry_points = _DEFAULTS.presentation.segments
    for package, outer in packages.named("application"):
        types = [name.partition(".")[0] for name in packages.files.get(package, [])]
        if own_segments(outer, packages.base)[-1:] == ["domain"] and package not in packages.children:
            about_one = any(name.endswith("Application") for name in types)
            if about_one and packages.layer(outer) == "domain" and not any(map(_USE_CASE.fullmatch, types)):
                yield "domain", package
        elif packages.has(package, entry_points) and not packages.has(outer, ("domain",)):
            features = [inner for inner in packages.inside(outer) if packages.has(inner, entry_points)]
            if len(features) > 1 and not packages.layer(outer):
                inner = packages.inside(package)
                yield from (("unlayered", name) for name in inner if packages.layer(name) == "application")


def _config(base: str, patterns: Patterns) -> Config:
    settings = {
        layer: getattr(_DEFAULTS, layer)._replace(packages=patterns.get(layer, ())) for layer in LAYERS
    }
    layers = Layers(unlayered=patterns.get("unlayered", ()), **{str(name): s for name, s in settings.items()})
    return Config(project=ProjectFacts(base_package=base), layers=layers)


def _dotted(outer: str, name: str) -> str:
    return f"{outer}.{name}" if outer else name
