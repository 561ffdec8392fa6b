"""The state of a checkout at one moment: its commit, and the files that differ from that commit."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from runtime import freshness, git, globs, layout, revisions, scope
from runtime.files import read_text, write_atomically
from runtime.protection import guard_files, protected
from runtime.turns import stash
from runtime.workspace import Workspace

ABSENT = "absent"

_STATUS = ("status", "-z", "--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames")
_EVERY_FILE = ("--untracked-files=all", "--ignored=matching", "--ignore-submodules=all", "--", ".")
# How many fields precede the name in each kind of status line.
_FIELDS = {"1": 8, "u": 10, "?": 1, "!": 1}
# Among more changed files than this, those that no check reads are told by size and time.
_MOST_READ = 300
_NOT_WORK = (f"{layout.MEMORY}/", f"{layout.WORKTREES}/")
_BY_PRODUCTS = (
    *("*.log", "*.pid", "*.pyc", "*.class", "*.tsbuildinfo", "*.egg-info/", "nohup.out", ".DS_Store"),
    *(".*_cache/", ".eslintcache", ".kotlin/", ".turbo/", ".hypothesis/", ".jqwik-database"),
    *(".coverage", "coverage.*ml", "coverage.out", "/coverage/", "htmlcov/", "junit.xml", "test-results/"),
)
_COMPARED_BY_TEXT = (layout.SETTINGS, layout.LOCAL_SETTINGS, layout.BASELINE)


class Snapshot(NamedTuple):
    commit: str  # "" without git, or before the first commit
    time: float
    files: dict[str, tuple[str, str]]  # each one's stamp and version
    stash: str = ""


class Checkout:
    """Takes snapshots, and keeps in `copies` the texts that a later comparison needs."""

    def __init__(self, workspace: Workspace, copies: Path) -> None:
        self.workspace, self.root, self._copies = workspace, workspace.root, copies
        self._reads_all = True

    def snapshot(self, previous: Snapshot | None) -> Snapshot:
        now = time.time()
        commit, names = self._status()
        self._reads_all = len(names) <= _MOST_READ
        files = {name: self.look(name, previous) for name in names if is_work(name)}
        return Snapshot(commit, now, files, stash.latest(self.root))

    def look(self, name: str, previous: Snapshot | None = None) -> tuple[str, str]:
        """A file's stamp and version. The version tells its content, so that rewriting it is no change."""
        stamp = freshness.stamp(f"{self.root}/{name}")
        if not stamp:
            return "", ABSENT
        if previous and name in previous.files and previous.files[name][0] == str(stamp):
            return previous.files[name]
        if self._reads_all or self.is_watched(name):
            with suppress(OSError):
                return str(stamp), self._keep(name, scope.read_source(self.root / name))
        return str(stamp), f"{stamp[0]}-{stamp[1]}"

    def is_watched(self, name: str) -> bool:
        return (
            name.endswith((*scope.RULE_INPUTS, ".sql"))
            or self.is_guarded(name)
            or (bool(self.workspace.config.custom_rules) and self._is_covered(name))
        )

    def is_guarded(self, name: str) -> bool:
        """Whether a change to the file matters even if git ignores it."""
        return (
            protected.is_env_file(name.rpartition("/")[2])
            or globs.matches(name, self.workspace.config.protect.paths)
            or bool(guard_files.role(self.workspace, name))
        )

    def text_of(self, version: str) -> str | None:
        """None for a file that was absent, and "" for one of which no copy was kept."""
        if version == ABSENT:
            return None
        return read_text(self._copies / version) if (self._copies / version).exists() else ""

    def _is_covered(self, name: str) -> bool:
        from runtime.team_rules import TeamRules

        return bool(TeamRules(self.workspace).covering(name))

    def _keep(self, name: str, text: str) -> str:
        version = version_of(text)
        needed = name.endswith(scope.RULE_INPUTS) or name in _COMPARED_BY_TEXT
        if needed or ("harness-allow" in text and self.is_watched(name) and not self.is_guarded(name)):
            copy = self._copies / version
            if not copy.exists():
                write_atomically(copy, text.encode())
        return version

    def _status(self) -> tuple[str, list[str]]:
        lines = git.paths(self.root, *_STATUS, *_EVERY_FILE) if git.top_level(self.root) else None
        prefix = revisions.prefix(self.root)
        commit = ""
        names: list[str] = []
        for line in lines or ():
            if line.startswith("# branch.oid "):
                commit = line.split()[2].replace("(initial)", "")
            elif line[0] in _FIELDS:
                name = line.split(" ", _FIELDS[line[0]])[-1]
                if line[0] == "!" and prefix.startswith(name):
                    return "", self._all_files()
                name = name.removeprefix(prefix)
                names += self._guarded_within(name) if line[0] == "!" else [name]
        return (commit, names) if lines else ("", self._all_files())

    def _all_files(self) -> list[str]:
        own = scope.Scope(self.root)
        return [name for name in scope.walk(self.root) if own.is_own(name) or self.is_guarded(name)]

    def _guarded_within(self, ignored: str) -> Iterator[str]:
        """An ignored folder may be huge, so it is entered only if something guarded is known to lie in it."""
        patterns = (layout.HOOKS, *self.workspace.config.protect.paths)
        if self.is_guarded(ignored) or any(pattern.lstrip("/").startswith(ignored) for pattern in patterns):
            yield from filter(self.is_guarded, scope.walk(self.root, ignored))


def is_work(name: str) -> bool:
    """Not the harness's own notes, nor another checkout."""
    return not name.startswith(_NOT_WORK) and not name.endswith("/")


def is_by_product(root: Path, name: str) -> bool:
    """What a build, a test run or Claude Code itself leaves behind, also where git does not ignore it."""
    is_local = name == layout.LOCAL_SETTINGS or protected.is_env_file(name.rpartition("/")[2])
    is_output = not scope.Scope(root).is_own(name) and not name.startswith(layout.HOOKS)
    return (
        is_local
        or is_output
        or (globs.matches(name, _BY_PRODUCTS) and not name.endswith(scope.SOURCE_SUFFIXES))
    )


def version_of(text: str | None) -> str:
    return ABSENT if text is None else f"{freshness.digest(text):x}"
