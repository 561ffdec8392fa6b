"""Finds the files of a package as they are now, without looking at the rest of the project.

A survey lists every source and learns where package trees start. After that, a package is looked for only in
the folders where those trees would put it.
"""

import marshal
import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from runtime import freshness, scope
from runtime.index import headers, store
from runtime.index.headers import Header
from runtime.layers import is_under
from runtime.workspace import Workspace

Headers = dict[str, Header]  # by file


class _Survey(NamedTuple):
    trees: dict[str, set[str]]  # the folders at which a package's tree starts; for Java, package ""
    folders: dict[str, bytes]  # each folder's headers, decoded only when it is looked at
    repositories: dict[str, set[str]]  # by the name of what they may manage, the folders that have them
    crossroads: dict[str, int]  # the folders in which a new tree would branch off, and when each changed


class Locator:
    """Looks at each file once, so make one for each run."""

    def __init__(self, workspace: Workspace) -> None:
        self.root, self._root = workspace.root, str(workspace.root)
        self._base_package = workspace.config.project.base_package
        self.scope = scope.Scope(workspace.root, workspace.config.exclude)
        self.unreadable: dict[str, str] = {}
        self.unsurveyed: set[str] = set()  # files met since the last survey, which git may ignore
        self.listing: list[str] | None = None  # every file of the project, once this run has surveyed it
        self._cache = workspace.cache / "survey"
        self._version = store.code_version("index", "scope.py", "source/facts.py")
        self._survey = _saved_survey(self._cache, self._version, freshness.stamp(self._cache))
        self._folders: dict[str, Headers] = {}
        self._homes: dict[str, set[str]] = {}
        self._packages: dict[str, Headers] = {}

    def survey(self) -> list[str]:
        """Looks at the whole project, and returns the name of every file in it."""
        if self.listing is None:
            self.listing = scope.project_files(self.root)
            names = defaultdict(list)
            for name in filter(self.scope.is_production, self.listing):
                names[folder_of(name)].append(name)
            self._folders = {folder: self._read(folder, within) for folder, within in names.items()}
            self.unsurveyed, self._packages = set(), {}
            for files in self._folders.values():
                for name, header in files.items():
                    self._packages.setdefault(header.package, {})[name] = header
            self._remember(self.listing)
        return self.listing

    def by_package(self) -> dict[str, Headers]:
        self.survey()
        return self._packages

    def packages_under(self, package: str) -> set[str]:
        """`package` and those below it, and perhaps some that have no file. For "", it takes a survey."""
        if self.listing is not None or not package:
            names = self._package_names
            # "/" sorts right after ".".
            below = names[bisect_left(names, f"{package}.") : bisect_left(names, f"{package}/")]
            return {package, *(below if package else names)}
        found = {package}
        for top in (package, *(name for name in self._survey.trees if is_under(name, package))):
            for home in self._homes_of(top):
                start = str(self.root / home)
                found.update(
                    top + folder[len(start) :].replace(os.sep, ".") for folder, _, _ in os.walk(start)
                )
        return found

    def repositories_naming(self, name: str) -> Headers:
        """Of those in folders where the last survey saw one."""
        folders = sorted(self._survey.repositories.get(name, ()))
        files = (each for folder in folders for each in self._in_folder(folder).items())
        return {path: header for path, header in files if name in header.managed}

    def may_miss_a_tree(self) -> bool:
        """Whether a module or a source root may have been added since the last survey."""
        return any(self._changed_at(folder) != was for folder, was in self._survey.crossroads.items())

    def in_package(self, package: str) -> Headers:
        if self.listing is None and package not in self._packages:
            self._packages[package] = {
                name: header
                for folder in sorted(self._homes_of(package))
                for name, header in self._in_folder(folder).items()
                if header.package == package
            }
        return self._packages.get(package, {})

    def header(self, name: str) -> Header | None:
        """Ask for an edited file first: it may be the first of a new tree."""
        if not self._survey.folders:
            self.survey()
        header = self._in_folder(folder_of(name)).get(name)
        if header and self.listing is None and _note(self._survey, folder_of(name), header):
            store.save(self._cache, self._version, self._survey)
        return header

    @cached_property
    def _package_names(self) -> list[str]:
        return sorted(self.by_package())

    def _changed_at(self, folder: str) -> int:
        try:
            return os.stat(f"{self._root}/{folder}").st_mtime_ns
        except OSError:
            return 0

    def _homes_of(self, package: str) -> set[str]:
        if package not in self._homes:
            parent, _, segment = package.rpartition(".")
            # The JVM lets no project declare a package under `java`.
            above = self._homes_of(parent) if package not in ("", "java") else ()
            below = (_joined(folder, segment) for folder in above)
            # Nearly every tree has the base package's folders, and one that lacks them has none below.
            is_trunk = is_under(self._base_package, package)
            found = {folder for folder in below if is_trunk or os.access(f"{self._root}/{folder}", os.F_OK)}
            self._homes[package] = found.union(self._survey.trees.get(package, ()))
        return self._homes[package]

    def _in_folder(self, folder: str) -> Headers:
        if self.listing is None and folder not in self._folders:
            try:
                names = [_joined(folder, name) for name in sorted(os.listdir(f"{self._root}/{folder}"))]
            except OSError:
                names = []
            self._folders[folder] = self._read(folder, filter(self.scope.is_production, names))
        return self._folders.get(folder, {})

    def _read(self, folder: str, names: Iterable[str]) -> Headers:
        known = _decoded(self._survey.folders[folder]) if folder in self._survey.folders else {}
        files = {}
        for name in names:
            if not (stamp := freshness.stamp(path := f"{self._root}/{name}")):
                continue
            if name not in known:
                self.unsurveyed.add(name)
            elif known[name].stamp == stamp:
                files[name] = known[name]
                continue
            try:
                files[name] = headers.read(name, scope.read_source(path), stamp)
            except OSError as error:
                self.unreadable[name] = error.strerror or str(error)
        return files

    def _remember(self, listing: list[str]) -> None:
        survey = _Survey({}, {}, {}, {})
        for folder, files in self._folders.items():
            # Version 2 of the format gives equal bytes for equal values.
            survey.folders[folder] = marshal.dumps({name: tuple(one) for name, one in files.items()}, 2)
            for header in {(one.package, one.managed): one for one in files.values()}.values():
                _note(survey, folder, header)
        modules = (name for name in listing if name.endswith(scope.BUILD_FILES))
        for place in ("", *modules, *(top for tops in survey.trees.values() for top in tops)):
            while (place := folder_of(place)) not in survey.crossroads:
                survey.crossroads[place] = self._changed_at(place)
        if survey != self._survey:
            store.save(self._cache, self._version, survey)
        self._survey = survey


@lru_cache(maxsize=4)
def _saved_survey(path: Path, version: int, _stamp: freshness.Stamp | None) -> _Survey:
    return store.load(path, version) or _Survey({}, {}, {}, {})


@lru_cache(maxsize=200)
def _decoded(saved: bytes) -> Headers:
    return {name: Header._make(fields) for name, fields in marshal.loads(saved).items()}


def folder_of(name: str) -> str:
    return name.rpartition("/")[0]


def _joined(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _note(survey: _Survey, folder: str, header: Header) -> bool:
    """Records where to look for such a file. True if that is news."""
    top, package = folder, header.package
    while package and package.rpartition(".")[2] == top.rpartition("/")[2]:
        top, package = folder_of(top), package.rpartition(".")[0]
    places = [(survey.trees.setdefault(package, set()), top)]
    places += ((survey.repositories.setdefault(name, set()), folder) for name in header.managed)
    news = [(known, place) for known, place in places if place not in known]
    for known, place in news:
        known.add(place)
    return bool(news)
