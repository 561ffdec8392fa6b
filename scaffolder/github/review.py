"""What an unattended change may not touch. This is decided from the diff, before any of its code runs."""

import json
import posixpath
import re
from pathlib import PurePosixPath

from runtime import secrets
from runtime.protection import guard_files, protected
from runtime.workspace import Workspace
from scaffolder.github import environment
from scaffolder.github.job import Job

# At any depth, in any case.
_OFF_LIMITS = re.compile(
    r"\.claude|\.github|\.mcp\.json|claude(\.local)?\.md|agents\.md|codeowners|\.copier-answers.*"
    r"|\.gitattributes|\.gitmodules|\.husky|\.githooks|\.pre-commit-config\.yaml"
    r"|\.circleci|\.gitlab-ci\.yml|jenkinsfile",
    re.IGNORECASE,
)
# The program of each command in a shell line, or the script that an interpreter is given.
_PROGRAM = re.compile(
    r"""(?:^|[;&|(])\s*(?:\w+=\S*\s+)*(?:\w+ run )?(?:(?:sh|bash|node|python[\d.]*)\s+(?:-\w+\s+)*)?"""
    r"""["']?([^\s;&|()"']+)"""
)
_READ_BY = {"make": ("Makefile", "makefile", "GNUmakefile"), "just": ("justfile",), "task": ("Taskfile.yml",)}


def objection(job: Job, workspace: Workspace, tree: str) -> tuple[str, str] | None:
    """The first file that may not change so, and what it is. `workspace` has the default branch's config."""
    store = job.store
    old, new = store.files(store.base), store.files(tree)
    for name in sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name)):
        if not name.startswith(job.prefix):
            return name, "lies outside the project"
        if any(entry and not entry.is_file for entry in (old.get(name), new.get(name))):
            return name, "is a symlink or a submodule"
        before, after = store.read(old.get(name)), store.read(new.get(name))
        if reason := objection_to_file(workspace, name.removeprefix(job.prefix), before, after, store.base):
            return name, reason
    return None


def objection_to_file(workspace: Workspace, name: str, before: str, after: str, base: str) -> str:
    if any(map(_OFF_LIMITS.fullmatch, name.split("/"))) or guard_files.role(workspace, name):
        return "belongs to the harness or the workflows"
    if _defines_verify(workspace.config.project.verify, name, before, after):
        return "decides what the verify command does"
    if guard_files.new_exceptions(name, before, after):
        return "gains an exception to a rule"
    if protected.refusal(workspace, name, after, base):
        return "is protected"
    if secrets.added(before, after) or any(
        v in after and v not in before for v in environment.secret_values()
    ):
        return "gains what looks like a secret"
    return ""


def _defines_verify(verify: str, name: str, before: str, after: str) -> bool:
    if PurePosixPath(name).name == "package.json":
        return _scripts(before) != _scripts(after)
    programs = [posixpath.normpath(program) for program in _PROGRAM.findall(verify)]
    # The line may change folder first, so a script is recognised by the end of its path.
    return any(f"/{name}".endswith(f"/{file}") for one in programs for file in _READ_BY.get(one, (one,)))


def _scripts(manifest: str) -> object:
    try:
        return json.loads(manifest.removeprefix("\ufeff") or "{}").get("scripts")
    except (ValueError, AttributeError):
        return manifest
