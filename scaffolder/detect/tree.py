"""The project's own files, listed once. Dependencies and build output are never entered."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from runtime.errors import HarnessError
from runtime.files import read_text
from runtime.scope import source_root

MAX_FILES = 300_000
MAX_FILE_BYTES = 2_000_000

_NOT_THEIRS = re.compile(
    r"\..*|node_modules|bower_components|third[_-]?party|Pods|site-packages|__pycache__|.*\.egg-info|_build|_site"
)
_OUTPUT_OR_MODULE = {"target", "build", "dist", "out", "coverage", "vendor"}
_TOOL_MADE = {"pyvenv.cfg", "CACHEDIR.TAG", "conda-meta", ".git"}
_ASIDE = re.compile(
    r"(?:^|/)_*(?:docs?|documentation|examples?|samples?|demos|templates?|tests?|testdata|e2e|spec"
    r"|fixtures?|bench(?:es|marks?)?|fuzz|scripts?|tools|hack|ci)_*(?:/|$)",
    re.IGNORECASE,
)


def join(*pieces: str) -> str:
    path = os.path.normpath("/".join(piece for piece in pieces if piece)).replace(os.sep, "/")
    return "" if path == "." else path


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def relative(path: str, folder: str) -> str:
    return path[len(folder) :].lstrip("/")


def is_aside(folder: str) -> bool:
    """Whether a folder holds what supports a project: examples, tests, docs or tooling."""
    return _ASIDE.search(folder) is not None


class Tree:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.notes: dict[str, str] = {}  # by path
        self.folders: dict[str, list[str]] = {}  # file names; a folder comes before those inside it
        self._children: dict[str, list[str]] = {}
        self._places: dict[str, list[str]] = {}  # the folders that have each file name
        if root.exists():
            self._walk()

    def has(self, *pieces: str) -> bool:
        folder, _, name = join(*pieces).rpartition("/")
        return name in self.folders.get(folder, ())

    def first(self, folder: str, names: Iterable[str]) -> str:
        """The path of the first of these files that the folder has."""
        return next((join(folder, name) for name in names if self.has(folder, name)), "")

    def holding(self, *names: str) -> list[str]:
        """The folders with one of these files, outer ones first."""
        return sorted({folder for name in names for folder in self._places.get(name, ())})

    def ending_in(self, endings: tuple[str, ...]) -> list[str]:
        """Quicker than `files` for what is rare in a large project."""
        names = [name for name in self._places if name.endswith(endings)]
        return sorted((join(folder, name) for name in names for folder in self._places[name]), key=parent)

    def below(self, folder: str, but: Collection[str] = ()) -> Iterator[str]:
        """A folder and those inside it, without entering the ones in `but`."""
        pending = [folder] if folder in self.folders else []
        while pending:
            current = pending.pop()
            yield current
            pending += [child for child in reversed(self._children[current]) if child not in but]

    def files(self, folder: str, suffixes: tuple[str, ...] = ("",), but: Collection[str] = ()) -> list[str]:
        return [
            f"{place}/{name}" if place else name
            for place in self.below(folder, but)
            for name in self.folders[place]
            if name.endswith(suffixes)
        ]

    def sources(self, folder: str, suffixes: tuple[str, ...], but: Collection[str] = ()) -> list[str]:
        """The files that are the product itself, not its tests, examples or tooling."""
        found = self.files(folder, suffixes, but)
        aside = {place for place in set(map(parent, found)) if is_aside(relative(place, folder))}
        return [path for path in found if parent(path) not in aside]

    def text(self, path: str) -> str:
        """Empty for a file that is missing; empty, with a note, for one that cannot be read."""
        file = self.root / path
        try:
            if not file.is_file():
                return ""
            if file.stat().st_size <= MAX_FILE_BYTES:
                return self._without_nul(path, read_text(file))
            self.note(path, f"it is larger than {MAX_FILE_BYTES // 1_000_000} MB")
        except OSError as error:
            self.note(path, str(error.strerror))
        return ""

    def note(self, path: str, reason: str) -> None:
        self.notes.setdefault(path, f"{path} was not read: {reason}.")

    def _without_nul(self, path: str, text: str) -> str:
        if "\0" not in text:
            return text
        self.note(path, "it is not UTF-8 text (UTF-16, perhaps)")
        return ""

    def _walk(self) -> None:
        pending: list[tuple[str, frozenset[str]]] = [("", frozenset())]
        seen = 0
        while pending and seen <= MAX_FILES:
            folder, ignored = pending.pop()
            files, folders = self._list(folder)
            if folder and not _TOOL_MADE.isdisjoint(files + folders):
                continue
            seen += len(files) + len(folders)
            self.folders[folder] = sorted(files)
            for name in files:
                self._places.setdefault(name, []).append(folder)
            self._children[folder] = []
            if folder:
                self._children[parent(folder)].append(folder)
            if ".gitignore" in files:
                ignored = self._with_gitignore(folder, ignored)
            for name in sorted(folders, reverse=True):
                child = f"{folder}/{name}" if folder else name
                if self._is_theirs(child, name, ignored):
                    pending.append((child, ignored))
        if pending:
            self.note(f"{pending[-1][0]}/ and what follows it", f"the project has over {MAX_FILES:,} files")

    def _with_gitignore(self, folder: str, ignored: frozenset[str]) -> frozenset[str]:
        """Adds plain names, and plain paths with a slash before them.

        Asking git would cost as much as the walk, and a folder that only a wildcard names is rare.
        """
        entries = set(ignored)
        for line in self.text(join(folder, ".gitignore")).splitlines():
            pattern = line.strip().removeprefix("!").removeprefix("**/").rstrip("/")
            entry = f"/{join(folder, pattern.lstrip('/'))}" if "/" in pattern else pattern
            if line.startswith("!"):
                entries -= {entry, base_name(entry)}
            else:
                entries.add(entry)
        return frozenset(entries)

    def _is_theirs(self, folder: str, name: str, ignored: frozenset[str]) -> bool:
        if name not in _OUTPUT_OR_MODULE and name not in ignored:
            return not _NOT_THEIRS.fullmatch(name) and f"/{folder}" not in ignored
        # These are also the names of packages and modules, as in `adapter/out/persistence`.
        if source_root(folder) or base_name(parent(folder)) in ("adapter", "adapters", "port", "ports"):
            return True
        return name not in ignored and os.path.isdir(self.root / folder / "src/main")

    def _list(self, folder: str) -> tuple[list[str], list[str]]:
        """The names of files and of folders. A link to a folder is neither."""
        files, folders = [], []
        try:
            with os.scandir(f"{self.root}/{folder}") as entries:
                for entry in entries:
                    if entry.is_file(follow_symlinks=False):
                        files.append(entry.name)
                    elif entry.is_dir(follow_symlinks=False):
                        folders.append(entry.name)
                    elif os.path.isfile(entry):
                        files.append(entry.name)
        except OSError as error:
            if not folder:
                raise HarnessError(f"cannot look into {self.root}: {error.strerror}.") from error
            self.note(f"{folder}/", str(error.strerror))
        return files, folders
