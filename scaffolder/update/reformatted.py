"""Conflicts that only a formatter caused. Nothing of theirs is in such a file, so the new version wins."""

import os
from pathlib import Path

from runtime import git
from scaffolder.formatting import is_only_reformatted


def resolve(root: Path, unmerged: list[str]) -> None:
    for path in dict.fromkeys(unmerged):
        old, theirs = (git.run(root, "cat-file", "blob", f":{stage}:./{path}") for stage in (1, 2))
        if old and theirs and is_only_reformatted(path, old, theirs):
            take_new = ("-c", f"core.hooksPath={os.devnull}", "checkout", "--theirs", "--", path)
            if git.run(root, *take_new) is not None:
                git.run(root, "reset", "--quiet", "--", path)
