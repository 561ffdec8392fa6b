"""Finds the project, and the GitHub repository behind it."""

import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from runtime import git, layout
from runtime.errors import HarnessError
from runtime.workspace import Workspace
from scaffolder import launcher
from scaffolder.github.api import Api, GithubError

_ADDRESS = re.compile(
    r"(?:(?P<scheme>[a-z+]+)://)?(?:[^/]*@)?(?P<host>\w[\w.-]+)(?(scheme)(?::\d+)?/|:/?)"
    r"(?P<name>[\w-]+/[\w.-]+?)(?:\.git)?/?"
)


class Repository(NamedTuple):
    api: Api
    remote: str  # its name in the user's checkout
    name: str  # owner/name
    url: str
    default_branch: str
    may_push: bool


def open_project(directory: str) -> Workspace:
    """The project that `directory` lies in."""
    start = Path(directory).resolve(strict=True)
    root = next((folder for folder in (start, *start.parents) if (folder / layout.LAUNCHER).is_file()), None)
    if root is None:
        raise HarnessError(f"{start} has no harness. Run `scaffolder init` first.")
    return launcher.open_workspace(root)


def connect(workspace: Workspace) -> Repository:
    if workspace.config_problems:
        # The defaults would stand in for a mistyped cap.
        raise HarnessError("\n  ".join(["correct the harness config first:", *workspace.config_problems]))
    remote = _remote(workspace.root)
    host, name = _address(workspace.root, remote)
    try:
        found = Api(host, name).get()
    except GithubError as error:
        if error.status != 404:
            raise
        raise HarnessError(f"{host}/{name} does not exist, or gh's login cannot see it.") from error
    if not found["has_issues"]:
        advice = "In a fork, choose the original with `gh repo set-default`."
        raise HarnessError(f"{host}/{name} has issues switched off. {advice}")
    # After a rename or a transfer, the remote still has the old name.
    name = found["full_name"]
    may_push = found.get("permissions", {}).get("push", False)
    return Repository(Api(host, name), remote, name, found["html_url"], found["default_branch"], may_push)


def parse_address(url: str) -> tuple[str, str] | None:
    """The host and owner/name in a remote's URL."""
    found = _ADDRESS.fullmatch(url)
    if not found:
        return None
    host = found["host"].lower()
    if "http" not in (found["scheme"] or ""):
        host = _real_host(host)
    return ("github.com" if host.endswith(".github.com") else host), found["name"]


def _remote(root: Path) -> str:
    remotes = git.text(root, "remote").split()
    chosen = [name for name in remotes if git.text(root, "config", f"remote.{name}.gh-resolved") == "base"]
    if not remotes:
        raise HarnessError(f"{root} is not in a git repository with a remote. Push it to GitHub first.")
    if not chosen and len(remotes) > 1 and "origin" not in remotes:
        raise HarnessError("there are several remotes. Choose one with `gh repo set-default`.")
    return chosen[0] if chosen else "origin" if "origin" in remotes else remotes[0]


def _address(root: Path, remote: str) -> tuple[str, str]:
    # The second form has url.<base>.insteadOf applied.
    for arguments in (("config", f"remote.{remote}.url"), ("remote", "get-url", remote)):
        if address := parse_address(git.text(root, *arguments)):
            return address
    raise HarnessError(f"the remote {remote} is not the address of a GitHub repository.")


def _real_host(alias: str) -> str:
    """People with two accounts reach GitHub under a name from their ssh config."""
    if alias == "github.com" or not (ssh := shutil.which("ssh")):
        return alias
    settings = subprocess.run([ssh, "-G", alias], input="", capture_output=True, text=True, check=False)
    found = re.search(r"^hostname (\S+)", settings.stdout, re.MULTILINE)
    return found[1] if found else alias
