"""`scaffolder update`: Copier's own update, with the right answers file."""

import os
import tempfile
from pathlib import Path

import copier

from runtime import git, layout
from runtime.errors import HarnessError
from scaffolder import answers, merge
from scaffolder.answers import Answers
from scaffolder.copier_errors import explained
from scaffolder.update import journal, preflight


def update(root: Path, given: Answers, ref: str | None) -> int:
    answers_file = _answers_file(root, given)
    _set_aside_killed_update(root, answers_file)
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
    answers_file = _answers_file(root, given)
    top = _require_commit(root)
    preflight.check(root, answers_file)
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder).resolve() / top.name
        if git.run(top, "clone", "--quiet", "--shared", "--", ".", str(clone)) is None:
            raise HarnessError(f"git could not clone {top} to try the update.")
        print("Dry run on a copy of the project. The update would report:\n")
        return update(clone / root.relative_to(top), given, ref)


def _answers_file(root: Path, given: Answers) -> str:
    if not (name := answers.find(root)):
        raise HarnessError(f"the harness is not installed in {root}. Run `scaffolder init` there first.")
    # A newer template may have questions that this scaffolder does not know, once they are stored.
    stored = answers.load(root / name)
    answers.check_names({key: value for key, value in given.items() if key not in stored})
    return name


def _require_commit(root: Path) -> Path:
    top = git.top_level(root)
    if not top or git.run(root, "status", "--porcelain", "--", ".") != b"":
        raise HarnessError(
            "an update starts from a git commit, so that you can review it and undo it.\n"
            "No files were changed. Commit or stash everything in the project, then run it again."
        )
    return top


def _set_aside_killed_update(root: Path, answers_file: str) -> None:
    """Stashed and not discarded, because they may have edited these files since."""
    begun = journal.unfinished(root)
    if not begun or begun.head != journal.head_of(root):
        return
    ours = {
        *begun.rendered,
        *merge.SHARED,
        answers_file,
        layout.MERGE_STATE,
        layout.BASELINE,
        layout.SNAPSHOT,
    }
    ours |= {f"{path}.rej" for path in begun.rendered}
    paths = sorted(ours.intersection(journal.uncommitted(root)))
    # An update that stopped before it wrote anything leaves only their own work here.
    if set(paths) & {*begun.rendered, answers_file}:
        git.run(root, "reset", "--quiet", "--", *paths)
        stash = ("stash", "push", "--include-untracked", "--message", "unfinished harness update", "--")
        if git.run(root, "-c", f"core.hooksPath={os.devnull}", *stash, *paths) is not None:
            print("An earlier update did not finish. What it had written is now in `git stash list`.")
