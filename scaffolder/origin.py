"""Where the template comes from. Updates follow this record, so it names a real commit and no credential."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from runtime import git
from runtime.errors import HarnessError
from runtime.files import read_text
from scaffolder import BUNDLE

RECORD = "origin.json"
# Copier commits a local template's uncommitted changes in its clone. That commit is gone afterwards.
_DRAFT_SUBJECT = "Copier automated commit for draft changes"


class Origin(NamedTuple):
    url: str
    commit: str
    uncommitted: bool = False


def of_bundle() -> Origin:
    """For the template that this copy of `scaffolder` holds."""
    if found := of_checkout(BUNDLE):
        return found
    if not (BUNDLE / RECORD).is_file():
        raise HarnessError(
            "this scaffolder does not know which commit it is, so the project could never be updated.\n"
            "No files were changed. Use a git clone of the template, or name one with --template URL."
        )
    built = Origin(**json.loads(read_text(BUNDLE / RECORD)))
    return built._replace(url=_installed_from() or built.url)


def of_checkout(folder: Path) -> Origin | None:
    """A checkout's remote if that has its commit, else the checkout itself."""
    if not (folder / ".git").exists() or not (commit := _name_of(folder, "HEAD")):
        return None
    remote = git.text(folder, "config", "--get", "remote.origin.url")
    pushed = git.text(folder, "branch", "--remotes", "--contains", "HEAD", "--list", "origin/*")
    shared = pushed and remote and not Path(folder, remote).exists()
    changed = git.text(folder, "status", "--porcelain", "--", "copier.yml", "template")
    return Origin(storable(remote, is_git=True) if shared else folder.as_posix(), commit, bool(changed))


def of_clone(source: str) -> Origin:
    """For the clone that Copier made of `source` and runs this code from."""
    draft = is_draft()
    if not (BUNDLE / ".git").exists() or not (commit := _name_of(BUNDLE, "HEAD^" if draft else "HEAD")):
        return of_bundle()
    return Origin(storable(source), commit, draft)


def is_draft() -> bool:
    return git.text(BUNDLE, "log", "-1", "--format=%s") == _DRAFT_SUBJECT


def storable(url: str, *, is_git: bool = False) -> str:
    """The address without credentials, in a form that Copier takes for git from any folder."""
    if "://" not in url and (local := Path(url).expanduser()).exists():
        return local.resolve().as_posix()
    url = re.sub(r"(https?://)[^/]*@", r"\1", url)
    url = re.sub(r"(://[^/:@]*):[^/]*@", r"\1@", url)
    url = re.sub(r"(://[^?]*)\?.*", r"\1", url)
    return marked_as_git(url) if is_git else url


def marked_as_git(url: str) -> str:
    """Copier takes most other addresses for folders."""
    return url if url.endswith(".git") or url.startswith(("git@", "git+")) else f"git+{url}"


def _installed_from() -> str:
    """The git URL given to pip or uv. They build in a clone of their own, which the wheel would name."""
    from importlib.metadata import distribution

    source = json.loads(distribution("harness-scaffolder").read_text("direct_url.json") or "{}")
    return storable(source["url"], is_git=True) if "vcs_info" in source else ""


def _name_of(folder: Path, revision: str) -> str:
    return git.text(folder, "describe", "--tags", "--always", revision)
