import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.processes import eventually, is_running

# Tells which process answered, and with what. An event can have it use memory, or wait while a file exists.
PROBE = """
    if event.name != "Probe":
        return None
    if held := event.payload.get("hold"):
        open(held, "w").close()
        while os.path.exists(held):
            time.sleep(0.02)
    len(b"x" * event.payload.get("megabytes", 0) * 2**20)
    import sys
    if "worker" in sys.argv:
        return Decision(notice=f"worker {os.getpid()} {os.getcwd()} {workspace.env.get('COLOUR')}")
    return Decision(notice="in process")
"""
ORDER = "src/main/java/shop/domain/Order.java"
CLOCK = "package shop.domain; class Order { long at() { return System.nanoTime(); } }"
USES_SERVICE = "package shop.domain; import org.springframework.stereotype.*; @Service class Order {}"


class Warm:
    def __init__(self, project):
        self.project, self.pids = project, set()

    def probe(self, **fields):
        notice = self.project.hook("Probe", **fields).notice
        if notice.startswith("worker"):
            self.pids.add(int(notice.split()[1]))
        return notice

    def pid(self):
        return int(eventually(lambda: self.probe().partition("worker ")[2]).split()[0])

    def both_ways(self, send):
        """The answer from a running worker, which must be the one given without."""
        self.pid()
        warm = send(env={})
        assert warm.raw == send(env={"HARNESS_WORKER": "0"}).raw
        return warm


@pytest.fixture
def warm(hooked, add_handler):
    hooked.add_facts(type="java", base_package="shop").write({".claude/harness-baseline.txt": ""})
    add_handler("probe", PROBE)
    assert hooked.harness("--help").returncode == 0
    hooked.env |= {"HARNESS_WORKER": "1", "HARNESS_WORKER_IDLE": "30"}
    warm = Warm(hooked)
    yield warm
    for pid in warm.pids:
        if is_running(pid):
            os.kill(pid, signal.SIGKILL)


def test_it_starts_itself_and_takes_the_callers_directory_and_environment(warm):
    assert warm.probe() == "in process"
    pid, folder = warm.pid(), warm.project / ".claude"
    assert warm.probe(cwd=str(folder), env={"COLOUR": "red"}) == f"worker {pid} {folder} red"
    assert warm.probe() == f"worker {pid} {warm.project.root} None"


def test_it_exits_when_idle(warm):
    warm.project.env["HARNESS_WORKER_IDLE"] = "2"
    pid = warm.pid()
    assert eventually(lambda: not is_running(pid))


def test_it_exits_when_it_has_grown_too_large(warm):
    warm.project.env["HARNESS_WORKER_IDLE"] = "600"
    pid = warm.pid()
    assert warm.probe(megabytes=150).startswith(f"worker {pid} ")
    assert eventually(lambda: not is_running(pid))


def test_one_variable_turns_it_off(warm):
    warm.pid()
    assert warm.probe(env={"HARNESS_WORKER": "0"}) == "in process"


def test_a_folder_that_others_can_enter_is_not_used(warm, tmp_path):
    shared = Path(warm.project.env["HARNESS_CACHE_DIR"])
    (tmp_path / "cache").mkdir()
    for name in ("environments", "bytecode"):
        (tmp_path / "cache" / name).symlink_to(shared / name)
    warm.project.env["HARNESS_CACHE_DIR"] = str(tmp_path / "cache")
    warm.pid()
    assert (tmp_path / "cache/workers").stat().st_mode & 0o777 == 0o700

    (tmp_path / "cache/workers").chmod(0o755)
    assert warm.probe() == "in process"


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "stuck"])
def test_the_hook_answers_by_itself_and_a_new_worker_follows(warm, fault):
    pid = warm.pid()
    os.kill(pid, fault)
    assert warm.probe() == "in process"
    assert warm.pid() != pid


def test_a_slow_request_is_waited_for_and_holds_up_no_other(warm, tmp_path):
    pid, held = warm.pid(), tmp_path / "held"
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(warm.probe, hold=str(held))
        eventually(held.exists)
        try:
            assert warm.probe() == "in process"
            time.sleep(3)  # longer than a hook waits for a worker that has not taken its request
        finally:
            held.unlink()
        assert slow.result().startswith(f"worker {pid} ")


def test_parallel_hooks_each_get_their_own_answer(warm):
    warm.pid()
    names = [f"service{number}/.env" for number in range(12)]
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(warm.project.before_edit, names))
    assert all(name in answer.block for name, answer in zip(names, answers, strict=True))


def test_changed_or_added_code_is_used_at_once(warm, add_handler):
    warm.pid()
    add_handler("added", "return Decision(block='first')")
    assert warm.project.before_shell("ls").block == "first"
    warm.pid()
    add_handler("added", "return Decision(block='the second')")
    assert warm.project.before_shell("ls").block == "the second"


def test_changes_to_config_baseline_sources_and_branch_give_the_in_process_answer(warm):
    project = warm.project.commit()

    def edit(source):
        return warm.both_ways(lambda env: project.after_edit(ORDER, source, env=env)).block

    assert "domain-clock" in edit(CLOCK)
    project.write({".claude/harness.toml": '[severity]\ndomain-clock = "off"'})
    assert edit(CLOCK) == ""
    project.write({".claude/harness.toml": ""})
    assert "domain-clock" in edit(CLOCK)
    project.write(
        {".claude/harness-baseline.txt": "domain-clock shop.domain.Order java.lang.System.nanoTime\n"}
    )
    assert edit(CLOCK) == ""

    assert "domain-spring-stereotype" in edit(USES_SERVICE)
    project.commit().git("switch", "-qc", "own-annotation")
    project.write({"src/main/java/shop/domain/Service.java": "package shop.domain; @interface Service {}"})
    assert edit(USES_SERVICE) == ""
    project.commit().git("switch", "-q", "main")
    assert "domain-spring-stereotype" in edit(USES_SERVICE)
