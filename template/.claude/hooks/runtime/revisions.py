"""What git knows about the project's past. Names are relative to the project, which may be a subdirectory."""

import io
import os
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from runtime import git, scope
from runtime.errors import HarnessError
from runtime.files import as_text

# Reflog entries for work done in this checkout, unlike a pull, a rebase or a switch.
_OWN_WORK = ("commit", "revert")


def prefix(root: Path) -> str:
    """The way from the top of the repository to the project: empty, or ending in a slash."""
    top = git.top_level(root)
    return f"{root.relative_to(top).as_posix()}/" if top and top != root else ""


def changed_since(root: Path, reference: str) -> tuple[str, set[str]]:
    """The commit at which HEAD left `reference`, and the files that differ from it now."""
    if git.run(root, "rev-parse", "--git-dir") is None:
        git.require_readable(root)
        raise HarnessError("--changed needs git and a repository. Name paths instead.")
    commit = git.text(root, "merge-base", "--end-of-options", reference, "HEAD")
    if not commit and reference == "HEAD":
        return "", set(scope.project_files(root))
    if not commit:
        raise HarnessError(
            f"{reference!r} is no commit that shares history with HEAD. "
            "In a shallow clone, fetch more first (actions/checkout: fetch-depth: 0)."
        )
    untracked = git.paths(root, "ls-files", "-z", "--others", "--exclude-standard") or []
    return commit, {*differing(root, commit), *untracked}


def differing(root: Path, *commits: str) -> list[str]:
    """The tracked files that differ between two commits, or between one and the working tree."""
    return git.paths(root, "diff", "-z", "--name-only", "--no-renames", "--relative", *commits, "--") or []


def texts_at(root: Path, commit: str, names: Iterable[str]) -> dict[str, str | None]:
    """Each file as it was then; None if it was not there."""
    texts: dict[str, str | None] = dict.fromkeys(names)
    asked = [name for name in texts if commit and "\n" not in name]
    requests = b"".join(os.fsencode(f"{commit}:./{name}\n") for name in asked)
    answers = io.BytesIO((requests and git.run(root, "cat-file", "--batch", stdin=requests)) or b"")
    for name in asked:
        size = answers.readline().rstrip().rpartition(b" ")[2]
        if size.isdigit():
            texts[name] = as_text(answers.read(int(size) + 1)[:-1])
    return texts


def head_moves(root: Path) -> list[tuple[str, int, str]]:
    """The reflog, latest first: the commit that HEAD moved to, when, and why."""
    log = git.run(root, "log", "-g", "-n1000", "--no-show-signature", "--date=unix", "--format=%H %gd %gs")
    entries = (line.split(" ", 2) for line in (log or b"").decode(errors="replace").split("\n") if line)
    return [(commit, int(when.partition("{")[2].rstrip("}")), why) for commit, when, why in entries]


def committed_here(root: Path, start: str, since: float, head: str) -> dict[str, str]:
    """The files committed in this checkout after the time `since`, when HEAD was at `start`.

    With each comes the commit that HEAD was at just before the first of its changes.
    """
    moves = head_moves(root) or [(head, int(since) + 1, "commit"), (start, 0, "")]
    files: dict[str, str] = {}
    for (commit, when, why), (previous, _, _) in pairwise([*moves, (start, 0, "")]):
        if when < int(since) or (commit == start and when <= since):
            break
        if not why.startswith(_OWN_WORK):
            continue
        names = differing(root, previous, commit) if previous else _files_of(root, commit)
        if why.startswith("commit (merge)"):
            # What differs from both sides was resolved by hand.
            names = list(set(names).intersection(differing(root, f"{commit}^2", commit)))
        files |= dict.fromkeys(names, previous)
    return files


def merged_in(root: Path) -> set[str]:
    """While a merge waits to be committed, the files that are just as the other side has them."""
    top = git.top_level(root)
    if not top or not (git.directory(top) / "MERGE_HEAD").exists():
        return set()
    return set(differing(root, "HEAD...MERGE_HEAD")).difference(differing(root, "MERGE_HEAD"))


def _files_of(root: Path, commit: str) -> list[str]:
    return git.paths(root, "ls-tree", "-z", "-r", "--name-only", commit) or []
