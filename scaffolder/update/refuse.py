"""The cases in which Copier would lose something and still report success. Each function raises for one."""

import os
import tempfile
from pathlib import Path

from runtime import git
from runtime.errors import HarnessError
from runtime.files import read_verbatim
from scaffolder import checkout
from scaffolder.ignored import add_command, ignored, withheld_from_teammates
from scaffolder.update import journal


def half_committed_update(root: Path) -> None:
    if checkout.listed(root, [journal.NOTE]):
        commit = git.text(root, "log", "-1", "--format=%h", "--", journal.NOTE)
        raise HarnessError(
            f"commit {commit} holds an update that did not finish, and may have undone your edits to the "
            f"harness.\nRun `git revert {commit}` and update again. To go on as it is, remove {journal.NOTE}."
        )


def ignored_files(root: Path, paths: list[str]) -> None:
    if hidden := ignored(root, paths):
        command = add_command(root, [*hidden, *withheld_from_teammates(root)])
        raise HarnessError(
            f"git ignores {hidden[0]}, so Copier would overwrite or delete it with no way back.\n"
            f"Run this, commit, and update again:\n  {command}"
        )


def committed_crlf(root: Path, paths: list[str]) -> None:
    for entry in checkout.listed(root, paths, "--eol"):
        endings, _, path = entry.partition("\t")
        if endings.startswith(("i/crlf", "i/mixed")):
            raise HarnessError(
                f"{path} is committed with CRLF line ends, so all of it would conflict.\n"
                "Give it `text eol=lf` in .gitattributes, run `git add --renormalize` on it and commit."
            )


def globally_ignored_files(root: Path, paths: list[str]) -> None:
    """Copier finds edits by committing the old version to a new repository, where only these rules apply."""
    if not paths:
        return
    names = b"\0".join(map(os.fsencode, paths))
    with tempfile.TemporaryDirectory() as folder:
        git.run(Path(folder), "init", "--quiet")
        found = git.run(Path(folder), "--no-literal-pathspecs", "check-ignore", "-zv", "--stdin", stdin=names)
    fields = os.fsdecode(found or b"").split("\0")
    for source, line, pattern, path in zip(*[iter(fields)] * 4, strict=False):
        if not pattern.startswith("!"):
            raise HarnessError(
                f"line {line} of {source} ignores {path} in every repository, so Copier would undo your "
                f"change to it.\nRemove that line while you update {root.name}."
            )


def whitespace_policy(root: Path) -> None:
    policy = git.text(root, "config", "--get", "apply.whitespace") or "warn"
    if policy not in ("warn", "nowarn"):
        raise HarnessError(
            f"git's apply.whitespace is {policy}, so Copier would drop or alter your edits to the harness.\n"
            "Run `git config apply.whitespace warn` and update again."
        )


def edit_that_git_cannot_carry(root: Path, path: str, answers_file: str) -> None:
    if Path(os.path.realpath(root / path)) != root / path:
        raise HarnessError(
            f"{path} is reached through a symbolic link, so Copier would drop your edit to it.\n"
            f"To keep your version for good, add it to kept_paths in {answers_file} and commit."
        )
    for number, line in enumerate(read_verbatim(root / path).split("\n"), 1):
        if any(letter == "\0" or "\udc80" <= letter <= "\udcff" for letter in line):
            raise HarnessError(
                f"line {number} of {path} is not UTF-8, so Copier would drop characters of your edit.\n"
                "Save the file as UTF-8 and commit."
            )
