"""Programs that only some tests need. `scripts/install-tools` puts them in .tools/."""

import os
import shutil
import subprocess

import pytest

from tests.support import TOOLS

# With these variables neither pip nor uv can install anything.
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "UV_OFFLINE": "1", "UV_NO_CACHE": "1"}


def unavailable(reason):
    """A laptop may lack a program. CI may not."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need(program):
    """The program's path, from .tools/bin or else from PATH."""
    found = shutil.which(program, path=TOOLS / "bin") or shutil.which(program)
    return found or unavailable(f"{program} is not installed: run scripts/install-tools")


def need_tool(name):
    """The path of a file or folder in .tools/."""
    path = TOOLS / name
    return path if path.exists() else unavailable(f".tools/{name} is missing: run scripts/install-tools")


def _namespace(*options):
    """The words that start a command in a user namespace of its own, with these options of `unshare`."""
    words = [need("unshare"), *options]
    if subprocess.run([*words, "true"], capture_output=True, check=False).returncode:
        unavailable(f"this system does not allow `unshare {' '.join(options)}`")
    return words


def as_one_who_may_mount():
    return _namespace("--map-root-user", "--mount")


def as_an_ordinary_user():
    """Who owns the test's files, and is bound by their modes even where the tests run as root."""
    return _namespace("--map-user=1000", "--map-group=1000")


def need_own_copy(program):
    """For claude and gh: the pinned copy, never one that a person is signed in to."""
    found = shutil.which(program, path=TOOLS / "bin")
    return found or unavailable(f"the pinned {program} is not installed: run scripts/install-tools")
