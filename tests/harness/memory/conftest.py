import pytest


@pytest.fixture
def shop(project, tmp_path):
    """A committed project with the hooks, and a user with a Claude Code folder of their own but no model."""
    project.env["CLAUDE_CONFIG_DIR"] = str(tmp_path / "user")
    return project.add_hooks(type="python", verify="pytest").commit()
