"""Which files changed between two snapshots, leaving out what git only brought or moved."""

from typing import NamedTuple

from runtime import revisions
from runtime.turns import activity, stash
from runtime.turns.snapshot import Checkout, Snapshot, is_work, version_of

COMMITTED = "committed"


class Change(NamedTuple):
    commit: str  # where HEAD was before the change
    version: str  # what the file held before: a snapshot's version, or COMMITTED for what that commit has
    author: str = ""  # "" if no tool call accounts for it


def between(old: Snapshot, new: Snapshot, checkout: Checkout) -> dict[str, Change]:
    moved = new.commit and new.commit != old.commit
    committed = revisions.committed_here(checkout.root, old.commit, old.time, new.commit) if moved else {}
    changes = {}
    for name in filter(is_work, {*old.files, *new.files, *committed}):
        commit = committed.get(name, new.commit)
        if name not in old.files:
            changes[name] = Change(commit, COMMITTED)
        elif old.files[name][1] != (new.files.get(name) or checkout.look(name, old))[1]:
            changes[name] = Change(commit, old.files[name][1])
    not_new = _only_moved(set(changes), old, new, checkout) if changes and new.commit else set()
    return {name: change for name, change in changes.items() if name not in not_new}


def _only_moved(names: set[str], old: Snapshot, new: Snapshot, checkout: Checkout) -> set[str]:
    """Files whose content came with a merge, an undone or squashed commit or a stash, or went to a stash."""
    root = checkout.root
    were_clean, are_clean = names - old.files.keys(), names - new.files.keys()
    brought = list(stash.texts(root, old.stash, were_clean).items())
    if old.commit and old.commit != new.commit:
        brought += revisions.texts_at(root, old.commit, were_clean).items()
    put_away = stash.texts(root, new.stash, are_clean - were_clean)
    return {
        *revisions.merged_in(root),
        *(name for name, text in brought if version_of(text) == checkout.look(name, new)[1]),
        *(name for name, text in put_away.items() if version_of(text) == old.files[name][1]),
    }


def reconstruct(now: Snapshot, checkout: Checkout, began: float | None) -> Snapshot:
    """A snapshot that nobody took: of a worktree entered in mid-turn, or of a session whose start is lost.

    If even the time is unknown, whatever is not committed counts as changed.
    """
    commit = now.commit
    if began is not None:
        moves = revisions.head_moves(checkout.root)
        commit = next((move for move in moves if move[1] < int(began)), moves[-1])[0] if moves else commit
    tracked = set(revisions.differing(checkout.root, "HEAD"))

    def was_there(name: str) -> bool:
        if checkout.is_guarded(name) and name not in tracked:
            return True  # such as a .env, which is copied into a new worktree
        return activity.changed_at(checkout.root / name) < began if began else not now.commit

    return Snapshot(
        commit, began or now.time, {name: one for name, one in now.files.items() if was_there(name)}
    )


def earlier_texts(changes: dict[str, Change], checkout: Checkout) -> dict[str, str | None]:
    """What each file held before; None if it was not there. One that is as it was again is left out."""
    texts = {name: checkout.text_of(one.version) for name, one in changes.items() if one.version != COMMITTED}
    versions = {name: changes[name].version for name in texts}
    for commit in {change.commit for change in changes.values()}:
        names = [name for name, change in changes.items() if change[:2] == (commit, COMMITTED)]
        for name, text in revisions.texts_at(checkout.root, commit, names).items():
            texts[name], versions[name] = text, version_of(text)
    return {name: text for name, text in texts.items() if versions[name] != checkout.look(name)[1]}
