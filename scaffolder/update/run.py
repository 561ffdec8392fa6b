"""`scaffolder update`: Copier's own update, with the right answers file."""

import os
import re
import tempfile
from pathlib import Path

import copier

from runtime import git, layout
from runtime.errors import HarnessError
from scaffolder import answers, checkout, state
from scaffolder.answers import Answers
from scaffolder.copier_errors import explained
from scaffolder.merge.shared import SHARED
from scaffolder.update import journal, preflight

# Copier's rejected changes, and what `write_atomically` leaves when it is killed. Each names its file.
_BY_PRODUCT = re.compile(r"\.rej$|(^|/)\.([^/]+)\.\d+\.tmp$")


def update(root: Path, given: Answers, ref: str | None) -> int:
    _set_aside_killed_update(root)
    answers_file = _answers_file(root)
    _require_commit(root)
    with explained():
        copier.run_update(
            root,
            given,
            answers_file=answers_file,
            vcs_ref=ref,
            defaults=True,
            overwrite=True,
            quiet=True,
            unsafe=True,
        )
    return 0


def rehearse(root: Path, given: Answers, ref: str | None) -> int:
    """Copier's `pretend` skips the merging, so the real update is run on a clone."""
    answers_file = _answers_file(root)
    top = _require_commit(root)
    preflight.check(root, answers_file, given)
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder).resolve() / top.name
        if git.run(top, "clone", "--quiet", "--shared", "--", ".", str(clone)) is None:
            raise HarnessError(f"git could not clone {top} to try the update.")
        print("Dry run on a copy of the project. The update would report:\n")
        return update(clone / root.relative_to(top), given, ref)


def _answers_file(root: Path) -> str:
    if not (name := answers.find(root)):
        raise HarnessError(f"the harness is not installed in {root}. Run `scaffolder init` there first.")
    source = str(answers.load(root / name).get("_src_path"))
    if os.path.isabs(source) and not os.path.exists(source):
        raise HarnessError(
            f"the harness was installed from {source}, which is not on this machine.\n"
            f"Set _src_path in {name} to the template's git URL, commit, and update again."
        )
    return name


def _require_commit(root: Path) -> Path:
    git.require_readable(root)
    top = git.top_level(root)
    if not top:
        raise HarnessError(journal.NO_REPOSITORY)
    if git.run(root, "status", "--porcelain", "--", ".") != b"":
        raise HarnessError(
            "an update starts from a git commit, so that you can review it and undo it.\n"
            "No files were changed. Commit or stash everything in the project, then run it again."
        )
    return top


def _set_aside_killed_update(root: Path) -> None:
    """Stashed and not discarded, because they may have edited these files since."""
    begun = journal.unfinished(root) if (root / journal.NOTE).exists() else None
    if not begun or begun.head != journal.head_of(root):
        return
    ours = {*begun.rendered, *begun.shared, *SHARED, *state.required(root).shared, begun.answers_file}
    ours |= {layout.MERGE_STATE, layout.BASELINE, layout.SNAPSHOT}
    paths = [path for path in journal.uncommitted(root) if _BY_PRODUCT.sub(r"\1\2", path) in ours]
    if paths:
        git.run(root, "reset", "--quiet", "--", *paths)
        stash = ("stash", "push", "--include-untracked", "--message", "unfinished harness update", "--")
        if not checkout.change(root, *stash, *paths):
            raise HarnessError(
                "an earlier update did not finish, and git cannot stash what it wrote.\n"
                "Run `git stash --include-untracked` to see why, then update again."
            )
        print("An earlier update did not finish. What it had written is now in `git stash list`.")
    (root / journal.NOTE).unlink()
