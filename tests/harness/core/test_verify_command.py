import pytest


@pytest.mark.parametrize(("verify", "status"), [("test -d .claude", 0), ("exit 7", 1), ("", 2)])
def test_the_exit_status_tells_passed_from_failed_from_none(project, verify, status):
    assert project.add_hooks(verify=verify).harness("verify", cwd=project / ".claude").returncode == status
