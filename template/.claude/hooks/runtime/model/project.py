"""Looks types up across the project, loading only the files that a question needs."""

import posixpath
from collections.abc import Iterator

from runtime.config import Config
from runtime.layers import is_under
from runtime.model.sources import Sources
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.source.facts import SourceFile

# As a base package, one of these would claim every library.
_TOP_LEVEL_DOMAINS = ("", "com", "org", "net", "io")


class Project:
    """Remembers its answers, so it must not outlive a change to the sources."""

    def __init__(self, sources: Sources, config: Config) -> None:
        self.sources, self.config = sources, config
        self._units: dict[str, Unit] = {}
        self._declaring: dict[str, list[Type]] = {}
        self._packages: dict[str, list[Unit]] = {}

    def unit(self, file: SourceFile) -> Unit:
        known = self._units.get(file.path)
        if known is None or (known.file is not file and known.file != file):
            known = self._units[file.path] = Unit(file, self)
        return known

    def top_level(self, name: str, seen_from: Unit) -> Type | None:
        """Of types with one name in several modules, the one whose file is nearest."""
        found = self._declaring.get(name)
        if found is None:
            units = (self.unit(file) for file in self.sources.declaring(name))
            simple = name.rpartition(".")[2]
            found = self._declaring[name] = [unit.named[simple] for unit in units if simple in unit.named]
        if len(found) < 2:
            return found[0] if found else None
        return min(found, key=lambda each: _distance(seen_from.file.path, each.unit.file.path))

    def in_package(self, package: str) -> list[Unit]:
        if package not in self._packages:
            self._packages[package] = [self.unit(file) for file in self.sources.in_package(package)]
        return self._packages[package]

    def types_in(self, package: str) -> Iterator[Type]:
        return (each for unit in self.in_package(package) for each in unit.types)

    def has_package(self, package: str) -> bool:
        return self.sources.has_package(package)

    def owns(self, package: str) -> bool:
        """Also true for a package under the base package whose first file is yet to be written."""
        base = self.config.project.base_package
        if base not in _TOP_LEVEL_DOMAINS and is_under(package, base):
            return True
        return self.has_package(package)


def _distance(path: str, other: str) -> tuple[int, str]:
    """The more folders two paths share, the nearer they are. The name settles a tie."""
    shared = posixpath.commonpath([path, other])
    return -len(shared.split("/")) if shared else 0, other
