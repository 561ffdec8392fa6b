"""The launcher finds a Python, and says so when the harness cannot run."""

import sys

import pytest

from tests.support.project import Project


@pytest.mark.parametrize(
    ("pythons", "uv_has_one", "chosen"),
    [
        ({"python3": 11, "python": 12}, True, "python3"),
        ({"python3": 10, "python3.12": 12}, False, "python3.12"),
        pytest.param({"python3": 98, "python": 12}, False, "python", id="one that the parser supports"),
        pytest.param({"python3": 98}, False, "python3", id="a newer one as the last resort"),
        ({"python3": 10}, True, "uv"),
    ],
)
def test_which_python_runs(new_machine, path_with, tmp_path, pythons, uv_has_one, chosen):
    def interpreter(name):
        Project(tmp_path, {}).write_script(f"real/{name}", f"echo {name}")
        return tmp_path / "real" / name

    def posing_as(name, minor):
        disguise = f"import sys; sys.version_info = (3, {minor}); sys.executable = '{interpreter(name)}'"
        return f'''exec "{sys.executable}" -c "{disguise}; $5" '''

    programs = {name: posing_as(name, minor) for name, minor in pythons.items()}
    uv = f"printf %s '{interpreter('uv')}'" if uv_has_one else "exit 2"
    assert new_machine.harness("check", env=path_with(**programs, uv=uv)).stdout == f"{chosen}\n"


@pytest.mark.parametrize("file", ["dispatch.py", "handlers/every_event/drop_ins.py"])
def test_the_global_hook_names_its_own_remedy(hooked, file):
    answer = hooked.write({f".claude/hooks/runtime/{file}": "<<<"}).before_shell(
        "ls", env={"HARNESS_LEVEL": "global"}
    )
    assert "scaffolder global install" in answer.notice
    assert ".claude/hooks" not in answer.notice


def test_without_python_both_are_told_and_nothing_is_blocked(new_machine, path_with):
    path = path_with(python3="exit 0")
    answer = new_machine.before_shell("ls", env=path)
    assert answer.block == ""
    assert "Python 3.11 or newer" in answer.context
    assert "Python 3.11 or newer" in answer.notice
    assert new_machine.harness("check", env=path).returncode == 2


@pytest.mark.parametrize("file", ["start.py", "dispatch.py"])
@pytest.mark.parametrize("content", [None, "<<<<<<< before updating\n"])
def test_a_broken_runtime_is_reported_and_locks_nobody_out(hooked, file, content):
    path = hooked / ".claude/hooks/runtime" / file
    path.write_text(content) if content else path.unlink()

    answer = hooked.before_shell("ls")
    assert answer.block == ""
    assert "Restore .claude/hooks/" in answer.context
    assert "Restore .claude/hooks/" in answer.notice
    assert hooked.hook("Stop").context == ""


def test_a_repository_that_git_refuses_is_not_taken_for_none(hooked):
    migration = "db/migration/V1__orders.sql"
    hooked.write({migration: "select 1;"}).commit().env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    answer = hooked.before_edit(migration)
    assert "refuses the repository" in answer.context
    assert "refuses the repository" in answer.notice
    assert "refuses the repository" in hooked.hook("SessionStart", source="startup").notice
