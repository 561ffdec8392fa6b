import pytest

from tests.scaffolding.github.scenes import FILES, Laptop
from tests.support.mock_github import MockGithub
from tests.support.project import Project


@pytest.fixture
def github(tmp_path):
    with MockGithub(tmp_path / "remote.git") as mock:
        yield mock


@pytest.fixture
def subfolder():
    """Where the project lies in its repository."""
    return ""


@pytest.fixture
def laptop(github, install_copy, tmp_path, subfolder):
    top = tmp_path / "내 [shop]"
    project = install_copy("python", top / subfolder).write(FILES)
    (project / ".git").rename(top / ".git")
    project.commit().git("init", "-q", "--bare", "-b", "trunk", str(github.remote))
    project.git("push", "-q", str(github.remote), "HEAD:trunk")
    return Laptop(project, github, tmp_path / "laptop")


@pytest.fixture
def second_laptop(laptop, github, tmp_path):
    laptop.project.git("clone", "-q", str(github.remote), str(tmp_path / "clone"))
    return Laptop(Project(tmp_path / "clone", laptop.project.env), github, tmp_path / "second")
