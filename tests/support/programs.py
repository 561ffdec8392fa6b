"""Programs that only some tests need. `scripts/install-tools` puts them in .tools/."""

import os
import shutil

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


def need_own_copy(program):
    """For claude and gh: the pinned copy, never one that a person is signed in to."""
    found = shutil.which(program, path=TOOLS / "bin")
    return found or unavailable(f"the pinned {program} is not installed: run scripts/install-tools")
