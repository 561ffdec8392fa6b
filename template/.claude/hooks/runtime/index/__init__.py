"""The project's Java and Kotlin sources, parsed only when a rule asks for them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from runtime import freshness, scope, source
from runtime.index import headers, store
from runtime.index.locator import Headers, Locator
from runtime.index.lombok_configs import LombokConfigs
from runtime.layers import is_under
from runtime.source.facts import LombokDefaults, SourceFile
from runtime.workspace import Workspace

# What a check learned about: a "package", a "file", "names" (`package*suffix`) or "repositories" (of a name).
Question = tuple[str, str]


class ChangedMeanwhileError(OSError):
    """A file was written between being listed and being parsed."""


class Index:
    """The `Sources` of the rules. It sees the files as they were when first asked: make one for each run."""

    def __init__(self, workspace: Workspace, locator: Locator | None = None, edited: str = "") -> None:
        """The facts of the `edited` file are not saved, as the next edit would outdate them."""
        self.locator = locator or Locator(workspace)
        self.asked: set[Question] = set()
        self.settled = True  # no file changed while it was being read
        self._root, self._edited = str(workspace.root), edited
        self._cache = str(workspace.shared_cache / "facts")
        self._lombok = LombokConfigs(self._root)
        self._declarers: dict[str, dict[str, list[str]]] = {}
        self._matches: dict[str, list[str]] = {}
        self._answers: dict[Question, int] = {}
        self._held: dict[str, SourceFile] = {}

    def source_names(self) -> list[str]:
        """Every file that the DDD rules apply to and that can be read."""
        names = (name for files in self.locator.by_package().values() for name in files)
        return sorted(filter(self.locator.scope.is_source, names))

    def hold_all(self) -> Iterable[SourceFile]:
        """The facts of every source. They stay in memory, where otherwise only the latest do."""
        self._held = {name: self.file(name) for name in self.source_names()}
        return self._held.values()

    def file(self, name: str) -> SourceFile:
        self.asked.add(("file", name))
        if name == self._edited and name not in self._held:
            self._held[name] = self._parse(name)
        if name in self._held:
            return self._held[name]
        header, lombok = self.locator.header(name), self._lombok.of(name)
        try:
            return _facts(self._cache, self._root, name, header.digest if header else 0, lombok)
        except ChangedMeanwhileError:
            self.settled = False
            return self._parse(name)

    def forget_gone(self) -> None:
        """Deletes the cached facts of files that have left the project, and of dormant projects."""
        files = (name for files in self.locator.by_package().values() for name in files)
        store.keep_only(self._cache, set(map(_cache_name, files)))
        projects = os.path.dirname(os.path.dirname(self._cache))
        for project in store.listing(projects):
            if store.is_long_unused(f"{projects}/{project}/survey"):
                store.keep_only(f"{projects}/{project}/facts", ())

    def declaring(self, name: str) -> Iterable[SourceFile]:
        candidates = self._candidates(name)
        return [file for file in self._files(candidates) if file.declares(name)] if candidates else ()

    def in_package(self, package: str) -> Iterable[SourceFile]:
        self.asked.add(("package", package))
        return list(self._files(self._headers(package)))

    def has_package(self, package: str) -> bool:
        self.asked.add(("package", package))
        return bool(self._headers(package))

    def names_ending(self, suffix: str, under: str) -> Iterable[str]:
        pattern = f"{under}*{suffix}"
        self.asked.add(("names", pattern))
        return [name for name in self._words_matching(pattern) if self.declaring(name)]

    def repositories_naming(self, name: str) -> Iterable[SourceFile]:
        self.asked.add(("repositories", name))
        return list(self._files(self._repositories(name)))

    def may_hold(self, imported: str) -> bool:
        """Whether an import may name a package here, a type, a type's member or a Kotlin function."""
        parts = imported.split(".")
        if parts[-1][:1].islower() and any(map(self.has_package, (imported, ".".join(parts[:-1])))):
            return True
        types = (".".join(parts[:end]) for end in range(len(parts), 1, -1))
        return any(map(self._candidates, types)) or self.has_package(imported)

    def fingerprint(self, questions: Iterable[Question]) -> int:
        """Equal for as long as these questions have the same answers."""
        return hash(tuple(self._answers.get(question) or self._answer(question) for question in questions))

    def _parse(self, name: str) -> SourceFile:
        return source.parse(name, scope.read_source(f"{self._root}/{name}"), self._lombok.of(name))

    def _candidates(self, name: str) -> list[str] | None:
        package, _, simple = name.rpartition(".")
        self.asked.add(("package", package))
        if package not in self._declarers:
            declarers = self._declarers.setdefault(package, {})
            for path, header in self._headers(package).items():
                for word in header.names:
                    declarers.setdefault(word, []).append(path)
        return self._declarers[package].get(simple)

    def _answer(self, question: Question) -> int:
        kind, name = question
        if kind == "file":
            header = self.locator.header(name)
            answer = header.digest ^ freshness.digest(ascii(tuple(self._lombok.of(name)))) if header else 1
        elif kind == "package":
            answer = freshness.digest(ascii([(path, one.names) for path, one in self._headers(name).items()]))
        elif kind == "repositories":
            answer = freshness.digest(ascii(self._repositories(name)))
        else:
            answer = freshness.digest(ascii(self._words_matching(name)))
        self._answers[question] = answer
        return answer

    def _words_matching(self, pattern: str) -> list[str]:
        if pattern not in self._matches:
            under, _, suffix = pattern.partition("*")
            self._matches[pattern] = sorted(
                {
                    f"{package}.{word}" if package else word
                    for package in self._packages_under(under)
                    for header in self._headers(package).values()
                    for word in header.names
                    if word.endswith(suffix)
                }
            )
        return self._matches[pattern]

    def _repositories(self, name: str) -> list[str]:
        return sorted(self.locator.repositories_naming(name))

    def _packages_under(self, package: str) -> set[str]:
        return self.locator.packages_under(package)

    def _headers(self, package: str) -> Headers:
        return self.locator.in_package(package)

    def _files(self, names: Iterable[str]) -> Iterator[SourceFile]:
        for name in names:
            # Such a file is reported when it is checked itself, and must not take others with it.
            with suppress(OSError, RecursionError):
                yield self.file(name)


class EarlierIndex(Index):
    """The project as it was before some files changed. A text of None is a file that did not exist."""

    def __init__(self, workspace: Workspace, locator: Locator, texts: Mapping[str, str | None]) -> None:
        super().__init__(workspace, locator)
        self._changed = texts.keys()
        self._lombok = LombokConfigs(self._root, texts)
        sources = (name for name in texts if name.endswith(scope.SOURCE_SUFFIXES))
        self._texts = {name: text for name in sources if (text := texts[name]) is not None}
        self._earlier: dict[str, Headers] = {}
        for name, text in self._texts.items():
            header = headers.read(name, text)
            self._earlier.setdefault(header.package, {})[name] = header
        self._parsed: dict[str, SourceFile] = {}

    def file(self, name: str) -> SourceFile:
        if name in self._texts and name not in self._parsed:
            self._parsed[name] = source.parse(name, self._texts[name], self._lombok.of(name))
        return self._parsed.get(name) or super().file(name)

    def _repositories(self, name: str) -> list[str]:
        earlier = (path for files in self._earlier.values() for path in files if name in files[path].managed)
        return sorted({*super()._repositories(name)}.difference(self._changed).union(earlier))

    def _packages_under(self, package: str) -> set[str]:
        return (
            super()._packages_under(package).union(name for name in self._earlier if is_under(name, package))
        )

    def _headers(self, package: str) -> Headers:
        kept = {name: one for name, one in super()._headers(package).items() if name not in self._changed}
        return dict(sorted((kept | self._earlier.get(package, {})).items()))


def _cache_name(name: str) -> str:
    return f"{freshness.digest(name):x}"


@lru_cache(maxsize=1000)
def _facts(cache: str, root: str, name: str, digest: int, lombok: LombokDefaults) -> SourceFile:
    place = f"{cache}/{_cache_name(name)}"
    key = store.code_version("source", "parser.pin"), name, digest, tuple(lombok)
    facts: SourceFile | None = store.load(place, key)
    if facts is None:
        text = scope.read_source(f"{root}/{name}")
        if freshness.digest(text) != digest:
            raise ChangedMeanwhileError(name)
        facts = source.parse(name, text, lombok)
        store.save(place, key, facts)
    return facts
