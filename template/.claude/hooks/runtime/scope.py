"""Which files the rules apply to, judged by their place in the project. Names are project-relative."""

import errno
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from runtime import git, globs, layout
from runtime.files import NOT_UTF_8, read_text
from runtime.workspace import Workspace

SOURCE_SUFFIXES = (".java", ".kt")
LOMBOK_CONFIG = "lombok.config"
RULE_INPUTS = (*SOURCE_SUFFIXES, LOMBOK_CONFIG)  # the endings of all files that DDD findings rest on
LARGEST_SOURCE = 2_000_000  # bytes

BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "package.json", "Cargo.toml", "pyproject.toml")
_OUTPUT = ("build", "target", "dist")
_NEVER_OURS = (".git", ".gradle", ".idea", ".venv", ".tox", ".next", "node_modules", "__pycache__")
_HARNESS = (f"{layout.HOOKS}/", f"{layout.MEMORY}/", f"{layout.WORKTREES}/")
_BUILD_LOGIC = ("buildSrc", "build-logic")
_GENERATED = r"_*generated(?:[-_A-Z].*)?|.*[-_]generated|src-gen|gen-src"
_TESTS = r"(?:.*[-_])?tests?(?:[-_A-Z].*)?|.*[a-z0-9]Tests?(?:[A-Z].*)?|javatests|e2e|jmh|gatling"


def project_files(root: Path, *under: str) -> list[str]:
    """The files that git tracks or would add, also deleted ones. Without git, all that `walk` finds."""
    listed = git.paths(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *under)
    if listed or (listed is not None and under and _known_to_git(root)):
        # A name that ends in a slash is another checkout.
        return sorted({name for name in listed if not name.endswith("/")})
    return sorted({name for place in under or [""] for name in walk(root, place)})


def walk(root: Path, place: str = "") -> Iterator[str]:
    """The files at or under `place`, but for those of tools and of nested checkouts."""
    if os.path.isfile(root / place):
        yield place
    for folder, folders, files in os.walk(root / place):
        folders[:] = [
            name
            for name in folders
            if name not in _NEVER_OURS and not os.path.exists(os.path.join(folder, name, ".git"))
        ]
        prefix = Path(folder).relative_to(root).as_posix()
        yield from (name if prefix == "." else f"{prefix}/{name}" for name in files)


def is_ignored(root: Path, name: str) -> bool:
    """Asks git, so hooks call it only when they have something to report."""
    return name not in project_files(root, name)


def _known_to_git(root: Path) -> bool:
    # A repository further up, such as one for a home folder, may ignore the whole project.
    return git.top_level(root) == root or bool(git.run(root, "ls-files", "-co", "--exclude-standard"))


def name_of(path: Path, workspace: Workspace) -> str | None:
    """A link to a file outside the project is checked under the link's name."""
    if name := workspace.relative(path):
        return name
    folder = workspace.relative(path.parent)
    return folder and Path(folder, path.name).as_posix()


def read_source(path: Path | str) -> str:
    """Raises OSError, as for any unreadable file, past the size limit and for UTF-16."""
    if os.path.getsize(path) > LARGEST_SOURCE:
        raise OSError(errno.EFBIG, f"it is larger than {LARGEST_SOURCE // 1_000_000} MB")
    text = read_text(path)
    # Its byte order mark, then half a character. No rule would find anything in it.
    if text.startswith("\ufffd\ufffd") and "\0" in text[:4]:
        raise OSError(errno.EILSEQ, f"it {NOT_UTF_8.rstrip('.')}")
    return text


def source_root(folder: str) -> str | None:
    """The `src/<source set>/<language>` folder, with the path to it, that `folder` is or lies in."""
    found = re.match(r"(?:[^/]+/)*?src/[^/]+/(?:java|kotlin|groovy|scala)(?=/|$)", folder)
    return found[0] if found else None


class Scope:
    """Remembers its verdict on each folder, so make one for each run."""

    def __init__(self, root: Path, exclude: Sequence[str] = ()) -> None:
        self._root, self._exclude = root, exclude
        self._verdicts: dict[str, tuple[bool, bool]] = {}

    def is_own(self, name: str) -> bool:
        """Written by the team, in any language: not excluded, generated, built or part of the harness."""
        return self._verdict(name)[0] and not self._excluded(name)

    def is_source(self, name: str) -> bool:
        """Java or Kotlin production code, which the DDD rules apply to."""
        return self.is_production(name) and not self._excluded(name)

    def is_production(self, name: str) -> bool:
        """As `is_source`, whatever `exclude` says: other code can still use an excluded type."""
        return name.endswith(SOURCE_SUFFIXES) and self._verdict(name)[1]

    def _excluded(self, name: str) -> bool:
        return bool(self._exclude) and globs.matches(name, self._exclude)

    def _verdict(self, name: str) -> tuple[bool, bool]:
        folder = name.rpartition("/")[0]
        if folder not in self._verdicts:
            # Below a source root, folders are packages, whatever they are called.
            root = source_root(folder)
            if (judged := root or folder) not in self._verdicts:
                parts = judged.split("/")
                own = not f"{judged}/".startswith(_HARNESS) and self._is_written_by_hand(parts)
                is_production = own and _is_production(parts, conventional=bool(root))
                self._verdicts[judged] = own, is_production and bool(root or not self._is_beside_main(parts))
            self._verdicts[folder] = self._verdicts[judged]
        return self._verdicts[folder]

    def _is_written_by_hand(self, parts: list[str]) -> bool:
        for depth, part in enumerate(parts):
            if part in _NEVER_OURS or re.fullmatch(_GENERATED, part):
                return False
            if part in _OUTPUT and parts[depth + 1 : depth + 2] != ["src"] and self._builds(parts[:depth]):
                return False
            if part == "out" and parts[depth + 1 : depth + 2] in (["production"], ["test"]):
                return False
        return True

    def _is_beside_main(self, parts: list[str]) -> bool:
        """Tests in a layout of the team's own, such as `src/billing/test` with `src/billing/main`."""
        tests = (parts[:depth] for depth, part in enumerate(parts) if re.fullmatch(_TESTS, part))
        return any(os.path.isdir(os.path.join(self._root, *above, "main")) for above in tests)

    def _builds(self, parts: list[str]) -> bool:
        return not parts or any(os.path.exists(os.path.join(self._root, *parts, n)) for n in BUILD_FILES)


def _is_production(parts: list[str], *, conventional: bool) -> bool:
    if any(part in _BUILD_LOGIC or part.startswith(".") for part in parts):
        return False
    if "src" not in parts:
        return not any(re.fullmatch(_TESTS, part) for part in parts[:2])
    start = parts.index("src")
    source_sets = [parts[at + 1] for at, part in enumerate(parts[:-1]) if part == "src"]
    if "resources" in parts[start + 2 : start + 3] or any(re.fullmatch(_TESTS, s) for s in source_sets):
        return False
    if conventional:
        return "it" not in source_sets
    # In a layout such as Ant's, `src/it` is an Italian package, and tests lie in `test/src`.
    return not any(re.fullmatch(_TESTS, part) for part in parts[:start])
