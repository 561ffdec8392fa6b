"""Runs a program under a time limit, and leaves none of its children behind."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

_GRACE_SECONDS = 2


class Finished(NamedTuple):
    status: int | None  # None: stopped at the time limit
    stdout: str
    stderr: str


def run(
    command: Sequence[str], *, cwd: Path, env: Mapping[str, str], seconds: float, stdin: str = ""
) -> Finished:
    # Files, not pipes: a daemon that the program starts would hold a pipe open.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(stdin.encode(errors="replace"))
        given.seek(0)
        with _termination_interrupts():
            process = subprocess.Popen(
                command, cwd=cwd, env=env, stdin=given, stdout=out, stderr=err, start_new_session=True
            )
            try:
                status = process.wait(seconds)
            except subprocess.TimeoutExpired:
                status = None
            finally:
                _end_group(process)
        out.seek(0)
        err.seek(0)
        return Finished(status, out.read().decode(errors="replace"), err.read().decode(errors="replace"))


@contextmanager
def _termination_interrupts() -> Iterator[None]:
    """The child has a session of its own, so a signal that ends this process would leave it running."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    fatal = [
        number
        for number in signal.Signals
        if on_main_thread
        and number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(number) == signal.SIG_DFL
    ]
    for number in fatal:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            subprocess.run(
                ["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True, check=False
            )
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE_SECONDS)
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
