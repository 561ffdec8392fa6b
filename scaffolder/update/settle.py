"""Looks at what Copier did to the rendered files, and puts back what was theirs."""

import os
from pathlib import Path
from typing import NamedTuple

from runtime import git
from runtime.errors import HarnessError
from scaffolder import ownership
from scaffolder.ignored import ignored
from scaffolder.state import digest
from scaffolder.update.journal import Journal, uncommitted


class Settled(NamedTuple):
    files: dict[str, str]  # for the merge state
    added: list[str]
    changed: list[str]
    removed: list[str]
    kept: list[str]  # theirs, at paths that the template has only now
    conflicts: dict[str, str]


def settle(root: Path, ours: dict[str, str], journal: Journal, answers_file: str) -> Settled:
    committed = set(git.paths(root, "ls-tree", "-r", "-z", "--name-only", "HEAD") or [])
    # git knows a file behind a linked folder by its real name.
    real = {path: _real_name(root, path) for path in journal.rendered}
    named = {name: path for path, name in real.items()}
    touched = {named.get(name, name) for name in _touched(root, journal)} - {answers_file}
    rejects = {path for path in touched if path.endswith(".rej") and path not in committed}
    touched -= rejects

    def existed(path: str) -> bool:
        name = _real_name(root, path) if path not in committed else path
        return name in committed or any(other.startswith(f"{name}/") for other in committed)

    new = touched - ours.keys()
    # Paths that only a changed answer gives, which could not be known beforehand.
    kept = ownership.theirs(new, ours, existed)
    foreign = {path for path in new if ownership.is_within(path, kept)}
    orphans = [path for path in journal.edited if not (root / path).exists()]
    for path in (*foreign, *(f"{path}.rej" for path in foreign if f"{path}.rej" in rejects)):
        (root / path).unlink(missing_ok=True)
    _restore(root, [real.get(path, path) for path in (*foreign, *orphans) if existed(path)])

    touched -= {*foreign, *orphans}
    removed = {path for path in touched if not (root / path).exists()}
    files = {path: value for path, value in ours.items() if path not in removed and path not in orphans}
    # An edited file keeps its old digest, which goes on saying that it is edited.
    files |= {path: digest((root / path).read_bytes()) for path in touched - removed - set(journal.edited)}
    conflicts = dict.fromkeys(
        _unmerged(root), "both sides changed the same lines, which now have conflict markers"
    )
    conflicts |= {
        path: "holds changes of yours that no longer apply" for path in rejects if (root / path).exists()
    }
    conflicts |= dict.fromkeys(orphans, "you changed it and the template dropped it; yours is kept")
    changed = sorted(touched - new - removed)
    return Settled(files, sorted(new - foreign), changed, sorted(removed), kept, conflicts)


def _touched(root: Path, journal: Journal) -> list[str]:
    """The tree was clean, so every difference is Copier's."""
    rejects = (f"{path}.rej" for path in journal.edited)
    return [*uncommitted(root), *ignored(root, [*journal.rendered, *rejects])]


def _unmerged(root: Path) -> list[str]:
    return [entry.partition("\t")[2] for entry in git.paths(root, "ls-files", "-z", "--unmerged") or []]


def _real_name(root: Path, path: str) -> str:
    return Path(os.path.relpath(os.path.realpath(root / path), root)).as_posix()


def _restore(root: Path, paths: list[str]) -> None:
    checkout = ("-c", f"core.hooksPath={os.devnull}", "checkout", "HEAD", "--")
    if paths and git.run(root, *checkout, *paths) is None:
        raise HarnessError(f"git could not put back {', '.join(paths)}. Restore them from HEAD.")
