"""The member lists of npm, pnpm, Cargo and uv workspaces."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from scaffolder.detect.tree import join, relative, within


def members(root: str, folders: Iterable[str], patterns: list[str]) -> list[str]:
    """The folders below `root` that a pattern names and no `!` pattern does."""
    wanted = [join(pattern).split("/") for pattern in patterns if not pattern.startswith("!")]
    unwanted = [join(pattern[1:]).split("/") for pattern in patterns if pattern.startswith("!")]

    def is_member(folder: str) -> bool:
        path = relative(folder, root).split("/")
        return any(_matches(path, p) for p in wanted) and not any(_matches(path, p) for p in unwanted)

    return [folder for folder in folders if folder != root and within(folder, root) and is_member(folder)]


def _matches(path: list[str], pattern: list[str]) -> bool:
    """Unlike in .gitignore, naming a folder does not name those inside it."""
    if pattern[:1] == ["**"]:
        return any(_matches(path[start:], pattern[1:]) for start in range(len(path) + 1))
    if not path or not pattern:
        return not path and not pattern
    return fnmatchcase(path[0], pattern[0]) and _matches(path[1:], pattern[1:])
