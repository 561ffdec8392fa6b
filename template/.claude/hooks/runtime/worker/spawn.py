"""Starts a worker, unless one already holds the address."""

import _socket
import os
import sys
from contextlib import suppress

from runtime.catalogue import RUNTIME


def start_worker(cache: str, pin: str, address: str) -> None:
    # The hook has its answer, and the next one can do without a worker too.
    with suppress(OSError, NotImplementedError):
        start = os.path.join(RUNTIME, "start.py")
        folder = os.path.join(cache, "workers")
        os.makedirs(folder, mode=0o700, exist_ok=True)
        # A relative name escapes the limit of about 100 bytes on a socket's path.
        os.chdir(folder)
        status = os.stat(".")
        if status.st_uid != os.geteuid() or status.st_mode & 0o077:
            return
        # Binding here decides which of several hooks starts the worker.
        listener = _socket.socket(_socket.AF_UNIX)
        listener.bind(address)
        listener.listen(64)
        os.posix_spawn(
            sys.executable,
            [sys.executable, "-I", "-S", start, "ready", cache, pin, "worker", address],
            {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)},
            file_actions=[
                (os.POSIX_SPAWN_DUP2, listener.fileno(), 0),
                (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
                (os.POSIX_SPAWN_DUP2, 1, 2),
            ],
            setsid=True,
        )


# Enough to start the interpreter. Each request brings the rest.
_INHERITED = ("LANG", "LC_", "LD_", "DYLD_", "HARNESS_")
