"""Shows on standard error that a long check is moving."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 1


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
            print(" " * width, end="\r", file=sys.stderr, flush=True)
