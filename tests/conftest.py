import os
import sys
from pathlib import Path

import pytest

from tests.support.client import Client
from tests.support.project import Project

pytest_plugins = ["tests.support.template"]

# What package installers need to reach a mirror or a proxy. Nothing else is inherited.
INHERITED = ("PIP_", "UV_", "SSL_CERT", "REQUESTS_CA", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "JAVA_HOME")


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One folder for the whole run, the same in every xdist worker."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session")
def base_env(tmp_path_factory, shared_folder):
    """A user with a temporary home and a git identity."""
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
    return {
        **{key: value for key, value in os.environ.items() if key.upper().startswith(INHERITED)},
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "GIT_CONFIG_NOSYSTEM": "1",
        "HARNESS_CACHE_DIR": str(shared_folder / "harness-cache"),
        "HARNESS_WORKER": "0",
    }


@pytest.fixture
def project(tmp_path, base_env):
    """An empty folder."""
    root = tmp_path / "project"
    root.mkdir()
    return Project(root, dict(base_env))


@pytest.fixture
def client_in(tmp_path):
    """Makes the real Claude Code client for a project."""
    return lambda project: Client(project, tmp_path / "client-home")
