"""Asks the template's repository whether an update would bring anything. Nothing is cloned."""

import re
import shutil
from collections.abc import Iterator

from packaging.version import InvalidVersion, Version

from runtime import processes
from runtime.selftest import Result
from scaffolder.doctor.installation import Installation

_SECONDS = 10
_SHORTHANDS = {"gh:": "https://github.com/", "gl:": "https://gitlab.com/", "git+": ""}


def check(installation: Installation) -> Iterator[Result]:
    if not shutil.which("git"):
        return
    url, installed = str(installation.context["_src_path"]), str(installation.context["_commit"])
    for short, long in _SHORTHANDS.items():
        url = long + url.removeprefix(short) if url.startswith(short) else url
    done = processes.run(
        ["git", "ls-remote", "--", url, "HEAD", "refs/tags/*"],
        cwd=installation.root,
        env={**installation.env, "GIT_TERMINAL_PROMPT": "0"},
        seconds=_SECONDS,
    )
    commits = {name: commit for commit, name in re.findall(r"(\w+)\t(?:refs/tags/)?(\S+)", done.stdout)}
    if done.status != 0 or "HEAD" not in commits:
        remedy = f"Check the network, and _src_path in {installation.answers_file}."
        yield Result("note", "update", "the template's repository cannot be reached", remedy)
        return
    # As Copier does: the newest release, or else the newest commit. `installed` is from `git describe`.
    releases = {version: name for name in commits if (version := _release(name))}
    tag, _, commit = installed.rpartition("-g")
    if releases:
        newest = releases[max(releases)]
        # A short hash can be all digits, which would read as a version.
        is_hash = installed.isdecimal() and installed not in commits
        ours = None if is_hash else _release(tag.rpartition("-")[0] if tag else installed)
        is_current = ours is not None and ours >= max(releases)
    else:
        newest = commits["HEAD"][:7]
        is_current = commits["HEAD"].startswith(commits.get(f"{commit}^{{}}") or commits.get(commit, commit))
    if is_current:
        yield Result("ok", "update", f"{installed} is the newest version")
    else:
        yield Result("note", "update", f"{newest} is available, and this is {installed}", "scaffolder update")


def _release(tag: str) -> Version | None:
    try:
        version = Version(tag)
    except InvalidVersion:
        return None
    return None if version.is_prerelease else version
