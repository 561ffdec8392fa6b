"""Looks at what Copier did to the rendered files, and puts back what was theirs."""

import os
from pathlib import Path
from typing import NamedTuple

from runtime import git
from runtime.errors import HarnessError
from scaffolder import changes, checkout, ownership
from scaffolder.changes import Change
from scaffolder.ignored import ignored
from scaffolder.state import digest
from scaffolder.update import reformatted
from scaffolder.update.journal import NOTE, Journal, uncommitted


class Settled(NamedTuple):
    files: dict[str, str]  # for the merge state
    added: list[str]
    changed: list[str]
    removed: list[str]
    kept: list[str]  # theirs, at paths that the template has only now
    conflicts: dict[str, str]


def settle(
    root: Path, ours: set[str], files: dict[str, bytes], journal: Journal, answers_file: str
) -> Settled:
    """`ours` were the template's paths before the update, and `files` is its new version."""
    _put_our_version(root, files, set(journal.rendered) - {*journal.edited, *journal.deleted})
    reformatted.resolve(root, _unmerged(root))
    committed = set(git.paths(root, "ls-tree", "-r", "-z", "--name-only", "HEAD") or [])
    # git knows a file behind a linked folder by its real name.
    real = {path: _real_name(root, path) for path in journal.rendered}
    named = {name: path for path, name in real.items()}
    touched = {named.get(name, name) for name in _touched(root, journal)} - {answers_file, NOTE}
    rejects = {path for path in touched if path.endswith(".rej") and path not in committed}
    touched -= rejects

    def existed(path: str) -> bool:
        name = _real_name(root, path) if path not in committed else path
        return name in committed or any(other.startswith(f"{name}/") for other in committed)

    new = touched - ours
    # Paths that only a changed answer gives, which could not be known beforehand.
    kept = ownership.theirs(new, ours, existed)
    foreign = {path for path in new if ownership.is_within(path, kept)}
    orphans = [path for path in journal.edited if not (root / path).exists()]
    for path in (*foreign, *(f"{path}.rej" for path in foreign if f"{path}.rej" in rejects)):
        (root / path).unlink(missing_ok=True)
    _restore(root, [real.get(path, path) for path in (*foreign, *orphans) if existed(path)])

    touched -= {*foreign, *orphans}
    removed = {path for path in touched if not (root / path).exists()}
    not_ours = [*journal.kept, *kept]
    digests = {path: digest(text) for path, text in files.items() if not ownership.is_within(path, not_ours)}
    conflicts = dict.fromkeys(
        _unmerged(root), "both sides changed the same lines, which now have conflict markers"
    )
    conflicts |= {
        path: "holds changes of yours that no longer apply" for path in rejects if (root / path).exists()
    }
    conflicts |= dict.fromkeys(orphans, "you changed it and the template dropped it; yours is kept")
    changed = sorted(touched - new - removed)
    return Settled(digests, sorted(new - foreign), changed, sorted(removed), kept, conflicts)


def _put_our_version(root: Path, files: dict[str, bytes], unedited: set[str]) -> None:
    """Copier sees edits where there are none: in moved files, and after an answer was changed by hand."""
    stale = [
        path
        for path in sorted(unedited)
        if (digest((root / path).read_bytes()) if (root / path).is_file() else None)
        != (digest(files[path]) if path in files else None)
    ]
    changes.apply(root, (Change(path, files.get(path)) for path in stale))
    changes.apply(root, (Change(f"{path}.rej", None) for path in stale))
    if stale:
        git.run(root, "reset", "--quiet", "--", *stale)


def _touched(root: Path, journal: Journal) -> list[str]:
    """The tree was clean, so every difference is Copier's."""
    rejects = (f"{path}.rej" for path in journal.edited)
    return [*uncommitted(root), *ignored(root, [*journal.rendered, *rejects])]


def _unmerged(root: Path) -> list[str]:
    return [entry.partition("\t")[2] for entry in git.paths(root, "ls-files", "-z", "--unmerged") or []]


def _real_name(root: Path, path: str) -> str:
    return Path(os.path.relpath(os.path.realpath(root / path), root)).as_posix()


def _restore(root: Path, paths: list[str]) -> None:
    if paths and not checkout.change(root, "checkout", "HEAD", "--", *paths):
        raise HarnessError(f"git could not put back {', '.join(paths)}. Restore them from HEAD.")
