"""Waiting for other processes, by what they have done and never by the clock."""

import os
import time
from pathlib import Path


def eventually(condition, pause=0.02):
    """The first true result of `condition`."""
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen within a minute"
        time.sleep(pause)
    return result


def is_running(pid):
    """One that has ended but was not waited for, as happens in a container, does not count."""
    try:
        os.kill(pid, 0)
        return not Path("/proc").is_dir() or Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False
