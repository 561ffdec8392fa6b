"""Programs that only some tests need. `scripts/install-tools` puts them in .tools/."""

import os
import shutil

import pytest

from tests.support import TOOLS


def unavailable(reason):
    """A laptop may lack a program. CI may not."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need(program):
    """The program's path, from .tools/bin or else from PATH."""
    found = shutil.which(program, path=TOOLS / "bin") or shutil.which(program)
    return found or unavailable(f"{program} is not installed: run scripts/install-tools")


def need_own_copy(program):
    """For claude and gh: the pinned copy, never one that a person is signed in to."""
    found = shutil.which(program, path=TOOLS / "bin")
    return found or unavailable(f"the pinned {program} is not installed: run scripts/install-tools")
