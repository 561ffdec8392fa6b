"""Running git, and finding checkouts and branches without it."""

import os
from pathlib import Path

from runtime.errors import HarnessError
from runtime.files import read_text


def run(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes | None:
    """What git printed, or None if it failed: no git, no repository, no such commit."""
    import subprocess

    # A hook must never take the index lock from under the user's own git.
    command = ["git", "--no-optional-locks", "--literal-pathspecs", "-C", str(folder), *arguments]
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    except FileNotFoundError:
        return None
    return done.stdout if done.returncode == 0 else None


def text(folder: Path, *arguments: str) -> str:
    """What git printed, without the space around it. Empty if it failed."""
    return (run(folder, *arguments) or b"").decode(errors="replace").strip()


def paths(folder: Path, *arguments: str) -> list[str] | None:
    """The names that a git command given `-z` lists."""
    output = run(folder, *arguments)
    return None if output is None else [os.fsdecode(name) for name in output.split(b"\0") if name]


def require_readable(folder: Path) -> None:
    """Tells a repository that git cannot read, as in a container of another user, from having none."""
    if (top := top_level(folder)) and run(top, "rev-parse", "--git-dir") is None:
        raise HarnessError(
            f"git is missing or refuses the repository in {top}. Run `git status` there to see why."
        )


def top_level(path: Path) -> Path | None:
    # Every hook comes here, and strings are several times quicker than `Path.parents`.
    folder = str(path)
    while not os.access(os.path.join(folder, ".git"), os.F_OK):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return Path(folder)


def directory(top: Path) -> Path:
    """The checkout's own git directory, which holds its HEAD and index."""
    marker = top / ".git"
    return top / read_text(marker).removeprefix("gitdir:").strip() if marker.is_file() else marker


def common_directory(top: Path) -> Path:
    """The git directory that all worktrees of a repository share."""
    own = directory(top)
    link = own / "commondir"
    return (own / read_text(link).strip() if link.is_file() else own).resolve()


def checkout_of(project: Path, place: Path) -> Path:
    """The copy of `project` that `place` lies in: in another worktree of its repository, or itself."""
    ours, theirs = top_level(project), top_level(Path(os.path.realpath(place)))
    if not ours or not theirs or ours == theirs or common_directory(ours) != common_directory(theirs):
        return project
    return theirs / project.relative_to(ours)


def main_checkout(root: Path) -> Path:
    """The copy of the project that stays when the worktree at `root` is removed."""
    top = top_level(root)
    common = top and common_directory(top)
    if top and common and common.name == ".git" and (common.parent / root.relative_to(top)).is_dir():
        return common.parent / root.relative_to(top)
    return root


def branch(root: Path) -> str:
    """The name of the branch that is being worked on, else "detached" or "no-git"."""
    top = top_level(root)
    if not top or not (directory(top) / "HEAD").is_file():
        return "no-git"
    # During a rebase HEAD is detached, but the work still belongs to its branch.
    places = (directory(top) / name for name in ("rebase-merge/head-name", "rebase-apply/head-name", "HEAD"))
    head = next(read_text(place) for place in places if place.is_file()).strip()
    if head.endswith("/.invalid"):  # the reftable format keeps HEAD elsewhere
        head = os.fsdecode(run(top, "symbolic-ref", "-q", "HEAD") or b"").strip()
    return head.partition("refs/heads/")[2] or "detached"
