"""Which layer a package belongs to. The ArchUnit gate decides the same way."""

import re
from functools import cache, lru_cache
from typing import Literal

from runtime.config import Config
from runtime.config.ddd import Layers

Layer = Literal["domain", "application", "infrastructure", "presentation"]

LAYERS: tuple[Layer, ...] = ("presentation", "application", "domain", "infrastructure")
_BY_PRECEDENCE: tuple[Layer, ...] = ("infrastructure", "presentation", "domain", "application")


def layer_of(package: str, config: Config) -> Layer | None:
    """The layer of one of the project's own packages."""
    return _layer_of(package, config.project.base_package, config.layers)


def package_matches(package: str, pattern: str) -> bool:
    """Reads ArchUnit's patterns: `..` is any number of segments, and `*` any text within one."""
    return _compile(pattern).fullmatch(f".{package}" if package else "") is not None


def is_under(package: str, outer: str) -> bool:
    """Whether it is `outer` or lies below it. Every package is under ""."""
    return not outer or f"{package}.".startswith(f"{outer}.")


def own_segments(package: str, base_package: str) -> list[str]:
    """The segments of a package, less those that it shares with the base package."""
    if base_package and is_under(package, base_package):
        package = package[len(base_package) + 1 :]
    return package.split(".") if package else []


@lru_cache(maxsize=4096)
def _layer_of(package: str, base_package: str, layers: Layers) -> Layer | None:
    patterns: list[tuple[str, Layer | None]] = [(pattern, None) for pattern in layers.unlayered]
    patterns += [(pattern, layer) for layer in _BY_PRECEDENCE for pattern in getattr(layers, layer).packages]
    if matching := [entry for entry in patterns if package_matches(package, entry[0])]:
        return max(matching, key=lambda entry: len(entry[0].replace(".", "").replace("*", "")))[1]
    return _by_segments(own_segments(package, base_package), layers)


def _by_segments(segments: list[str], layers: Layers) -> Layer | None:
    if any(segment in layers.infrastructure.segments for segment in segments):
        return "infrastructure"
    inner: Layer | None = None
    for segment in segments:
        # Under domain or application, `interfaces` holds Java interfaces, not the user interface.
        if segment in layers.presentation.segments and not (segment == "interfaces" and inner):
            return "presentation"
        if segment in layers.domain.segments:
            inner = "domain"
        elif segment in layers.application.segments:
            inner = "application"
    return inner


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    """Matches a package written with a dot before each segment."""
    parts = re.findall(r"\.\.|[^.]+", pattern)
    segments = (r"(?:\.[^.]+)*" if part == ".." else rf"\.{re.escape(part)}" for part in parts)
    return re.compile("".join(segments).replace(r"\*", "[^.]+"))
