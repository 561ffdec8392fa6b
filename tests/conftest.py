import os
import sys
from pathlib import Path
from unittest.mock import patch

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
    """A user with a temporary home and a git identity, who is signed in to nothing."""
    home = Project(tmp_path_factory.mktemp("home"), {})
    home.write({".gitconfig": "[user]\nname = Test\nemail = test@example.com\n"})
    # A person's own copies find their sign-in in the system's keychain, whatever HOME is.
    for program in ("claude", "gh"):
        home.write_script(f"bin/{program}", f"echo 'a test started {program} without its mock' >&2; exit 127")
    return {
        **{key: value for key, value in os.environ.items() if key.upper().startswith(INHERITED)},
        "PATH": os.pathsep.join([str(home / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]),
        "HOME": str(home.root),
        # Java does not take the home from HOME, and a starter runs any Gradle or Maven that it finds.
        "GRADLE_USER_HOME": str(home / ".gradle"),
        "MAVEN_OPTS": f"-Dmaven.repo.local={home / '.m2'}",
        "LANG": "C.UTF-8",
        "GIT_CONFIG_NOSYSTEM": "1",
        "HARNESS_CACHE_DIR": str(shared_folder / "harness-cache"),
        "HARNESS_WORKER": "0",
    }


@pytest.fixture(scope="session", autouse=True)
def _as_that_user(base_env):
    """What runs in process must not see the real home either, nor the GIT_DIR of a hook that runs pytest."""
    kept = {key: value for key, value in os.environ.items() if key == "CI" or key.startswith("PYTEST_")}
    with patch.dict(os.environ, base_env | kept, clear=True):
        yield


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
