"""A temporary git repository for one run. Nothing is written to the user's own, not even a ref."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from runtime import git, secrets
from runtime.errors import HarnessError
from scaffolder.github import api
from scaffolder.github.repository import Repository

# All that we take from the user's git config: how to reach the remote, and who commits.
_CARRIED = r"^(credential|http|url|ssh|protocol)\.|^core\.(sshcommand|askpass)$|^user\.(name|email)$"
_CARRIED_VARIABLES = ("GIT_SSH", "GIT_SSL", "GIT_ASKPASS", "GIT_PROXY", "GIT_TERMINAL", "GIT_EXEC")
_SECONDS = 900


class GitError(HarnessError):
    pass


class Entry(NamedTuple):
    mode: str
    blob: str

    @property
    def is_file(self) -> bool:
        """As opposed to a symlink or a submodule."""
        return self.mode.startswith("100")


class Store:
    def __init__(self, root: Path, repository: Repository, folder: Path) -> None:
        self.folder, self._repository = folder, repository
        self._url = git.text(root, "config", f"remote.{repository.remote}.url")
        self._push_url = git.text(root, "config", f"remote.{repository.remote}.pushurl") or self._url
        self._env = _environment(root)
        self.git("init", "--quiet", "--bare", "--template=", str(folder), cwd=folder.parent)
        # Without conversions, a file that nobody edited is committed as it was.
        (folder / "info").mkdir()
        (folder / "info/attributes").write_text("* -text -filter -ident -working-tree-encoding\n")

    @cached_property
    def base(self) -> str:
        """The default branch on GitHub, as it was when this run first needed it."""
        if commit := self.fetch(self._repository.default_branch):
            return commit
        raise GitError(f"{self._repository.name} has no branch {self._repository.default_branch} yet.")

    def git(
        self, *arguments: str, cwd: Path | None = None, stdin: str = "", index: Path | None = None
    ) -> str:
        try:
            done = subprocess.run(
                ["git", "--literal-pathspecs", *arguments],
                cwd=cwd or self.folder,
                env={**self._env, **({"GIT_INDEX_FILE": str(index)} if index else {})},
                input=stdin.encode("utf-8", "surrogateescape"),
                capture_output=True,
                timeout=_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise GitError(f"git {arguments[0]} did not finish in {_SECONDS} seconds.") from None
        # `git grep` says "no match" with status 1.
        if done.returncode > (arguments[0] == "grep"):
            said = " ".join(done.stderr.decode(errors="replace").split())
            raise GitError(f"git {arguments[0]} failed: {secrets.mask(said)}")
        return done.stdout.decode("utf-8", "surrogateescape")

    def fetch(self, branch: str) -> str | None:
        """The branch's latest commit, or None if GitHub has no such branch."""
        ref = f"refs/heads/{branch}"
        if ref not in self.git("ls-remote", "--", self._url, ref).split():
            return None
        self.git("fetch", "--quiet", "--depth=1", "--no-tags", "--", self._url, f"+{ref}:{ref}")
        return self.git("rev-parse", ref).strip()

    def push(self, commit: str, branch: str, *, over: str | None) -> bool:
        """False if another run moved the branch away from `over` (None: it did not exist) first."""
        ref = f"refs/heads/{branch}"
        try:
            self.git("push", "--quiet", "--", self._push_url, f"{commit}:{ref}")
        except GitError:
            if self.fetch(branch) == over:
                raise
            return False
        return True

    def files(self, commit: str) -> dict[str, Entry]:
        rows = (row.split("\t", 1) for row in self.git("ls-tree", "-r", "-z", commit).split("\0") if row)
        return {name: Entry(details.split()[0], details.split()[2]) for details, name in rows}

    def read(self, entry: Entry | None) -> str:
        return self.git("cat-file", "blob", entry.blob) if entry and entry.is_file else ""

    def commit(self, tree: str, parent: str, message: str) -> str:
        return self.git("commit-tree", tree, "-p", parent, stdin=message).strip()

    def tree_with(self, commit: str, name: str, content: str) -> str:
        index = self.folder / "draft-index"
        blob = self.git("hash-object", "-w", "--stdin", stdin=content).strip()
        self.git("read-tree", commit, index=index)
        self.git("update-index", "--add", "--cacheinfo", "100644", blob, name, index=index)
        return self.git("write-tree", index=index).strip()

    def check_out_apart(self, commit: str, folder: Path) -> None:
        """With a git directory of its own: a build may install git hooks, which our push must not run."""
        self.git("init", "--quiet", "--template=", str(folder))
        (folder / ".git/objects/info/alternates").write_bytes(os.fsencode(self.folder / "objects"))
        if (self.folder / "shallow").exists():
            shutil.copy(self.folder / "shallow", folder / ".git")
        self.git(
            "update-ref", f"refs/remotes/origin/{self._repository.default_branch}", self.base, cwd=folder
        )
        self.git("checkout", "--quiet", "--detach", commit, cwd=folder)


def _environment(root: Path) -> Mapping[str, str]:
    theirs = git.paths(root, "config", "-z", "--get-regexp", _CARRIED) or []
    settings = [
        ("user.name", "Claude Code harness"),
        ("user.email", "harness@noreply.invalid"),
        *(
            (key, value if has_value else "true")
            for key, has_value, value in (s.partition("\n") for s in theirs)
        ),
        ("credential.helper", f"!{shlex.quote(Path(api.program()).as_posix())} auth git-credential"),
        ("core.hooksPath", os.devnull),
        ("core.excludesFile", os.devnull),
        ("core.fsmonitor", "false"),
        ("maintenance.auto", "false"),
    ]
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(_CARRIED_VARIABLES)
    }
    env |= {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_CONFIG_COUNT": str(len(settings)),
    }
    for number, (key, value) in enumerate(settings):
        env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return env
