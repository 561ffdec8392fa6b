"""Old debt follows its code: the baseline's entries for a type or a file that now has another name."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from runtime import baseline, git, layout, revisions, scope
from runtime.errors import HarnessError
from runtime.files import text_or_nothing
from runtime.findings import Finding
from runtime.index import Index
from runtime.workspace import Workspace

# Git takes the same share of equal content for a rename.
_ALIKE = 0.5
_COMMITS_LOOKED_AT = 20


def followed(entries: Iterable[str], unlisted: Iterable[str], workspace: Workspace) -> dict[str, str]:
    """Each entry whose owner is gone, and what it reads under the new name.

    The heir is new to the baseline, has all of the same findings, and has the same file name or a like text.
    """
    old, new = _by_owner(entries), _by_owner(unlisted)
    heirs = {owner: debt for owner, debt in new.items() if owner not in old}
    index, root = Index(workspace), workspace.root
    moves: dict[str, str] = {}
    for owner, debt in old.items():
        seen = {rest for rest in debt if baseline.BYTECODE not in rest[2:]}
        fitting = [heir for heir in heirs if seen and seen <= heirs[heir]]
        if not fitting or file_of(owner, index, root):
            continue
        before = _last_text(owner, root)
        likeness = {heir: _likeness(owner, before, file_of(heir, index, root), root) for heir in fitting}
        heir = max(fitting, key=likeness.__getitem__)
        if likeness[heir] >= _ALIKE:
            del heirs[heir]
            moves |= {" ".join((rule, owner, *rest)): " ".join((rule, heir, *rest)) for rule, *rest in debt}
    return moves


def advice(new_findings: list[Finding], workspace: Workspace) -> list[str]:
    """Tells one who only renamed or moved code that its old findings need no fixing."""
    if not new_findings or not (path := workspace.baseline):
        return []
    try:
        entries = baseline.read(path).entries
    except (OSError, HarnessError):
        return []
    if not followed(entries, map(baseline.entry, new_findings), workspace):
        return []
    return [f"If this code was only renamed or moved, run `{layout.LAUNCHER} baseline` to keep its old debt."]


def file_of(owner: str, index: Index, root: Path) -> str:
    """The file that an entry's owner is, or that declares it; "" if it is gone."""
    if (root / unquote(owner)).is_file():
        return unquote(owner)
    parts = owner.split(".")
    files = (file for end in range(len(parts)) for file in index.declaring(".".join(parts[: end + 1])))
    return next((file.path for file in files for one in file.types if file.qualify(one.name) == owner), "")


def _is_named_for(name: str, owner: str) -> bool:
    path, former = PurePosixPath(name), PurePosixPath(unquote(owner))
    is_type = "/" not in owner and path.suffix in scope.SOURCE_SUFFIXES
    return path.name == former.name or (is_type and path.stem in owner.split("."))


def _last_text(owner: str, root: Path) -> str:
    """What the owner's file held, if it was deleted since the last commit or in a recent one."""
    deleted = ("-z", "--name-only", "--no-renames", "--relative", "--diff-filter=D")
    for commit in git.text(root, "rev-list", "--first-parent", f"-{_COMMITS_LOOKED_AT}", "HEAD").split():
        for name in git.paths(root, "diff", *deleted, commit, "--") or ():
            if _is_named_for(name, owner):
                return revisions.texts_at(root, commit, [name])[name] or ""
    return ""


def _likeness(owner: str, before: str, name: str, root: Path) -> float:
    old, new = (
        list(filter(None, map(str.strip, text.split("\n"))))
        for text in (before, text_or_nothing(root / name))
    )
    return _is_named_for(name, owner) + (SequenceMatcher(None, old, new).ratio() if old else 0)


def _by_owner(entries: Iterable[str]) -> dict[str, set[tuple[str, ...]]]:
    debts: dict[str, set[tuple[str, ...]]] = {}
    for rule, owner, *rest in map(str.split, sorted(entries)):
        debts.setdefault(owner, set()).add((rule, *rest))
    return debts
