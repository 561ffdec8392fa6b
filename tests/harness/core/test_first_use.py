"""Installing the parser on a new machine, and what can go wrong with it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scaffolder.launcher import open_workspace
from tests.support.processes import eventually
from tests.support.programs import OFFLINE, as_an_ordinary_user, as_one_who_may_mount
from tests.support.project import Answer

PROMPT = json.dumps({"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "go"})


def test_ten_first_hooks_at_once_all_work_and_leave_the_project_alone(new_machine):
    before = new_machine.snapshot()
    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(new_machine.before_shell, ["ls"] * 10))
    assert [answer.context for answer in answers] == ["parsed"] * 10
    assert new_machine.snapshot() == before


def test_first_use_needs_only_python_and_skips_the_store_stub(new_machine, path_with):
    path = path_with(python3="exit 49", python=Path(sys.executable).resolve())
    assert new_machine.before_shell("ls", env=path).context == "parsed"


def test_pip_gets_its_turn_when_uv_fails(new_machine, path_with):
    path = path_with(python3=Path(sys.executable).resolve(), uv="exit 1")
    assert new_machine.before_shell("ls", env=path).context == "parsed"


def test_a_parser_with_another_hash_is_not_installed(new_machine):
    pin = ".claude/hooks/runtime/parser.pin"
    new_machine.write({pin: re.sub(r"sha256:\w+", "sha256:" + "0" * 64, new_machine.read(pin))})
    assert "could not be installed" in new_machine.before_shell("ls").notice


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


def test_a_python_without_pip_or_venv_is_named(new_machine, path_with, tmp_path):
    real = Path(sys.executable).resolve()
    bare = f"""case "$*" in *"import pip"* | *"-m venv"*) exit 1 ;; esac; exec "{real}" "$@" """
    env = path_with(python3=bare)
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


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("HARNESS_CACHE_DIR", "c/claude-harness"),
        ("HARNESS_CACHE_DIR", "~/c/claude-harness"),
        ("XDG_CACHE_HOME", "c"),
    ],
)
def test_a_relative_cache_starts_at_home_wherever_a_hook_runs(
    prepared, tmp_path, monkeypatch, variable, value
):
    cache = tmp_path / "home/c/claude-harness"
    cache.mkdir(parents=True)
    (cache / "environments").symlink_to(Path(prepared.env["HARNESS_CACHE_DIR"], "environments"))
    env = {"HOME": str(tmp_path / "home"), "HARNESS_CACHE_DIR": "", variable: value}
    before = prepared.snapshot()
    assert prepared.before_shell("ls", env=env | OFFLINE).context == "parsed"
    assert prepared.snapshot() == before

    for name, text in env.items():
        monkeypatch.setenv(name, text)
    assert open_workspace(prepared.root).cache.is_relative_to(cache)


def test_an_ordinary_user_whose_home_is_read_only(parsing, tmp_path):
    (tmp_path / "home").mkdir(mode=0o500)
    env = {"HOME": str(tmp_path / "home"), "HARNESS_CACHE_DIR": "", "TMPDIR": str(tmp_path)}
    hook = ("sh", ".claude/hooks/harness", "hook", "UserPromptSubmit")
    answer = Answer(parsing.run(*as_an_ordinary_user(), *hook, stdin=PROMPT, env=env).stdout)
    assert (answer.context, answer.notice) == ("parsed", "")
    assert list((tmp_path / "home").iterdir()) == []


def mounted(project, script):
    """What a hook answers after `script` ran in a mount namespace."""
    hook = 'hook() { echo "$EVENT" | sh .claude/hooks/harness hook UserPromptSubmit; }'
    command = f"{hook}; set -e; cache=$HARNESS_CACHE_DIR; {script}; hook"
    done = project.run(*as_one_who_may_mount(), "sh", "-c", command, env={"EVENT": PROMPT})
    assert done.returncode == 0, done.stderr
    return Answer(done.stdout)


@pytest.fixture
def prepared(parsing):
    assert parsing.harness("--help").returncode == 0
    return parsing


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
