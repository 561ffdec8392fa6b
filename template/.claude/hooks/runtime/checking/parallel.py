"""Spreads a long check over the processor's cores."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

Result = TypeVar("Result")
Progress = Callable[[int, int], None]  # files done, files in all

_FILES_WORTH_A_PROCESS = 150
_MOST_PROCESSES = 4

_inherited: list[Callable[[list[str]], Any]] = []


def each(
    work: Callable[[list[str]], Result], batches: Sequence[list[str]], progress: Progress | None
) -> Iterator[Result]:
    """The result for each batch of files, in order."""
    total, done = sum(map(len, batches)), 0
    for batch, result in zip(batches, _results(partial(_tidily, work), batches, total), strict=True):
        done += len(batch)
        if progress:
            progress(done, total)
        yield result


def _tidily(work: Callable[[list[str]], Result], batch: list[str]) -> Result:
    result = work(batch)
    # Several times quicker now, while what the batch made is still in the processor's cache.
    gc.collect(0)
    return result


def _results(
    work: Callable[[list[str]], Result], batches: Sequence[list[str]], files: int
) -> Iterator[Result]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(cores, _MOST_PROCESSES, files // _FILES_WORTH_A_PROCESS)
    if processes < 2:
        yield from map(work, batches)
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        pool = ProcessPoolExecutor(processes, get_context("fork"), _start, (work,))
    except (ValueError, OSError, NotImplementedError):
        # Windows cannot fork, and some containers have no semaphores.
        yield from map(work, batches)
        return
    try:
        yield from pool.map(_work, batches, chunksize=max(1, len(batches) // (processes * 24)))
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[list[str]], Any]) -> None:
    import signal
    import threading
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    _inherited.append(work)


def _work(batch: list[str]) -> Any:
    return _inherited[0](batch)
