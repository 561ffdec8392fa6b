"""Conflicts that only a formatter caused. Nothing of theirs is in such a file, so the new version wins."""

from pathlib import Path

from runtime import git
from scaffolder import checkout
from scaffolder.formatting import is_only_reformatted


def resolve(root: Path, unmerged: list[str]) -> None:
    for path in dict.fromkeys(unmerged):
        old, theirs = (git.run(root, "cat-file", "blob", f":{stage}:./{path}") for stage in (1, 2))
        reformatted = old and theirs and is_only_reformatted(path, old, theirs)
        # To git, "theirs" is the template's side.
        if reformatted and checkout.change(root, "checkout", "--theirs", "--", path):
            git.run(root, "reset", "--quiet", "--", path)
