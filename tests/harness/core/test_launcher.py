import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.processes import eventually
from tests.support.programs import OFFLINE, need, unavailable
from tests.support.project import Answer, Project

NEEDS_PARSER = "import ast_grep_py; return Decision(context='parsed')"


@pytest.fixture
def new_machine(hooked, add_handler, tmp_path):
    add_handler("parses", NEEDS_PARSER)
    hooked.env["HARNESS_CACHE_DIR"] = str(tmp_path / "cache [새]")
    return hooked


def only(folder, **programs):
    """A PATH with a shell and the given programs, each a path or the text of a script."""
    folder.mkdir()
    for name, program in {"sh": Path("/bin/sh"), **programs}.items():
        if isinstance(program, Path):
            (folder / name).symlink_to(program)
        else:
            Project(folder, {}).write_script(name, program)
    return {"PATH": str(folder)}


def test_ten_first_hooks_at_once_all_work_and_leave_the_project_alone(new_machine):
    before = new_machine.snapshot()
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(new_machine.before_shell, ["ls"] * 10))
    assert [answer.context for answer in answers] == ["parsed"] * 10
    assert new_machine.snapshot() == before


def test_first_use_needs_only_python_and_skips_the_store_stub(new_machine, tmp_path):
    path = only(tmp_path / "bin", python3="exit 49", python=Path(sys.executable).resolve())
    assert new_machine.before_shell("ls", env=path).context == "parsed"


def test_a_killed_or_damaged_set_up_is_finished_by_the_next_hook(new_machine):
    cache = Path(new_machine.env["HARNESS_CACHE_DIR"])
    launcher = [new_machine / ".claude/hooks/harness", "--help"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(launcher, env=new_machine.env, start_new_session=True, **quiet) as first:
        eventually(lambda: list(cache.glob("environments/*/packages")), pause=0.002)
        os.killpg(first.pid, signal.SIGKILL)
    assert new_machine.before_shell("ls").context == "parsed"

    shutil.rmtree(next(cache.glob("environments/*/packages")))
    assert new_machine.before_shell("ls").context == "parsed"


def test_offline_both_are_told_and_hooks_without_the_parser_still_run(new_machine, add_handler):
    add_handler("denies", "return Decision(block='no')")
    answer = new_machine.before_shell("ls", env=OFFLINE)
    assert answer.block == "no"
    assert answer.context.count("could not be installed") == 1
    assert "from git" not in answer.context
    assert "could not be installed" in answer.notice

    assert new_machine.harness("--help").returncode == 0
    assert new_machine.before_shell("ls").context == "parsed"


def test_after_a_failed_set_up_hooks_do_not_try_again_at_once(new_machine):
    assert "could not be installed" in new_machine.before_shell("ls", env=OFFLINE).notice
    assert "could not be installed" in new_machine.before_shell("ls").notice

    (failure,) = Path(new_machine.env["HARNESS_CACHE_DIR"]).glob("environments/*/failure")
    assert 200 < failure.stat().st_mtime - time.time() < 3600
    os.utime(failure, (0, 0))
    assert new_machine.before_shell("ls").context == "parsed"


def test_a_parser_that_cannot_be_loaded_is_named_with_a_remedy_that_works(new_machine):
    assert new_machine.harness("--help").returncode == 0
    cache = Path(new_machine.env["HARNESS_CACHE_DIR"])
    (library,) = cache.glob("environments/*/packages/ast_grep_py/*.so")
    library.unlink()  # it may be a hard link into uv's cache
    library.write_bytes(b"cut off")

    answer = new_machine.before_shell("ls")
    assert answer.block == ""
    for text in (answer.context, answer.notice):
        assert "the parser cannot be loaded" in text
        assert f"Delete {cache / 'environments'}," in text
    shutil.rmtree(cache / "environments")
    assert new_machine.before_shell("ls").context == "parsed"


def test_a_python_without_pip_or_venv_is_named(new_machine, tmp_path):
    real = Path(sys.executable).resolve()
    bare = f"""case "$*" in *"import pip"* | *"-m venv"*) exit 1 ;; esac; exec "{real}" "$@" """
    env = only(tmp_path / "bin", python3=bare)
    provision = (
        f"from runtime import provision; provision._install({str(tmp_path / 'bin/python3')!r}, '.', 60)"
    )
    done = new_machine.run(real, "-B", "-c", provision, env=env, cwd=new_machine / ".claude/hooks")
    assert "has neither pip nor venv. Install one of them, or uv" in done.stderr


def test_a_cache_that_cannot_be_made_moves_to_a_private_temporary_folder(new_machine, tmp_path):
    (tmp_path / "file").touch()
    env = {"HARNESS_CACHE_DIR": str(tmp_path / "file/cache"), "TMPDIR": str(tmp_path)}
    assert new_machine.before_shell("ls", env=env).context == "parsed"

    (tmp_path / f"claude-harness-{os.getuid()}").chmod(0o777)
    assert "The harness is off" in new_machine.before_shell("ls", env=env).notice


def mounted(project, script):
    """What a hook answers after `script` ran in a mount namespace."""
    namespace = (need("unshare"), "--map-root-user", "--mount")
    if project.run(*namespace, "true").returncode:
        unavailable("this system allows no mount namespace")
    event = json.dumps({"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "go"})
    hook = 'hook() { echo "$EVENT" | sh .claude/hooks/harness hook UserPromptSubmit; }'
    command = f"{hook}; set -e; cache=$HARNESS_CACHE_DIR; {script}; hook"
    done = project.run(*namespace, "sh", "-c", command, env={"EVENT": event})
    assert done.returncode == 0, done.stderr
    return Answer(done.stdout)


@pytest.fixture
def prepared(hooked, add_handler):
    add_handler("parses", NEEDS_PARSER)
    assert hooked.harness("--help").returncode == 0
    return hooked


def test_hooks_work_again_once_a_full_disk_has_room(prepared, tmp_path):
    prepared.env |= {"SHARED": prepared.env["HARNESS_CACHE_DIR"], "HARNESS_CACHE_DIR": str(tmp_path / "disk")}
    script = """mkdir "$cache"; mount -t tmpfs -o size=32k disk "$cache"
        ln -s "$SHARED/environments" "$cache"
        hook >/dev/null 2>&1; mount -o remount,size=64m disk "$cache" """
    answer = mounted(prepared, script)
    assert (answer.context, answer.notice) == ("parsed", "")


def test_a_read_only_cache_lends_its_parser_offline(prepared, tmp_path):
    prepared.env |= {**OFFLINE, "TMPDIR": str(tmp_path)}
    answer = mounted(prepared, 'mount --bind -o ro "$cache" "$cache"')
    assert (answer.context, answer.notice) == ("parsed", "")


def test_a_python_that_the_parser_supports_is_preferred_to_a_newer_one(new_machine, tmp_path):
    real = Path(sys.executable).resolve()
    future = f"""exec "{real}" -c "import sys; sys.version_info = (3, 98); sys.executable = 'future'; $5" """
    path = only(tmp_path / "bin", python3=future, python=real)
    assert new_machine.before_shell("ls", env=path).context == "parsed"


@pytest.mark.parametrize("file", ["dispatch.py", "handlers/every_event/drop_ins.py"])
def test_the_global_hook_names_its_own_remedy(hooked, file):
    answer = hooked.write({f".claude/hooks/runtime/{file}": "<<<"}).before_shell(
        "ls", env={"HARNESS_LEVEL": "global"}
    )
    assert "scaffolder global install" in answer.notice
    assert ".claude/hooks" not in answer.notice


def test_without_python_both_are_told_and_nothing_is_blocked(new_machine, tmp_path):
    path = only(tmp_path / "bin", python3="exit 0")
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
