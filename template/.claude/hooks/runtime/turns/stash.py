"""Git's latest stash. Work that is put there or taken from there is not new."""

from pathlib import Path

from runtime import git, revisions
from runtime.files import text_or_nothing


def latest(root: Path) -> str:
    """Its commit, or "". Read from the log, since every turn asks and few have one."""
    top = git.top_level(root)
    log = text_or_nothing(git.common_directory(top) / "logs/refs/stash") if top else ""
    return "".join(log.rstrip().rpartition("\n")[2].split()[1:2])


def texts(root: Path, stash: str, names: set[str]) -> dict[str, str | None]:
    """What the stash holds for those of the files that it changes. None is a deletion."""
    if not stash or not names:
        return {}
    # Its first parent is the commit that it was made on; its third holds the untracked files.
    untracked = revisions.texts_at(root, f"{stash}^3", names)
    changed = names.intersection(revisions.differing(root, f"{stash}^1", stash))
    added = {name: text for name, text in untracked.items() if text is not None}
    return added | revisions.texts_at(root, stash, changed)
