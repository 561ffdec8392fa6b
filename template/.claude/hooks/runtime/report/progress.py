"""Shows on standard error that a long check or a wait is moving."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 1
_SPINNER = "|/-\\"


@contextmanager
def progress_line() -> Iterator[Callable[[int, int], None]]:
    """A terminal gets one line that is rewritten and then erased; a log gets a line now and then."""
    terminal, due = sys.stderr.isatty(), time.monotonic() + _QUIET_SECONDS
    width = 0

    def show(done: int, total: int) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            due = time.monotonic() + (0.1 if terminal else 5)
            line = f"Checked {done:,} of {total:,} files"
            width = max(width, len(line))
            print(line.ljust(width), end="\r" if terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if terminal and width:
            _erase(width)


@contextmanager
def waiting_line(doing: str) -> Iterator[None]:
    """On a terminal, counts the seconds on one line of standard error, and erases it afterwards."""
    if not sys.stderr.isatty():
        yield
        return
    import threading

    finished, start = threading.Event(), time.monotonic()

    def count() -> None:
        line = ""
        while not finished.wait(0.1):
            elapsed = time.monotonic() - start
            line = f"{_SPINNER[int(elapsed * 10) % len(_SPINNER)]} {doing} ({elapsed:.0f} s)"
            print(line, end="\r", file=sys.stderr, flush=True)
        _erase(len(line))

    counter = threading.Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        finished.set()
        counter.join()


def _erase(width: int) -> None:
    print(" " * width, end="\r", file=sys.stderr, flush=True)
