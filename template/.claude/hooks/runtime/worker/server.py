"""Answers hooks, one at a time, until it is idle, replaced, too large or out of date."""

import gc
import marshal
import os
import resource
import socket
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from runtime.catalogue import RUNTIME, code_paths

IDLE_SECONDS = 600
MEMORY_LIMIT = 130 * 2**20
LOOK_AROUND_SECONDS = 1
# How long a request may keep others waiting before they are sent away to do their own work.
PATIENCE_SECONDS = 0.05


def serve(project: Path, cache: str, address: str) -> None:
    """Runs in the sockets' folder, with the listening socket as standard input."""
    os.closerange(3, 1024)
    listener = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    listener.settimeout(LOOK_AROUND_SECONDS)
    address = os.path.abspath(address)
    identity = _inode(address)
    idle_seconds = float(os.environ.get("HARNESS_WORKER_IDLE", IDLE_SECONDS))
    worker = _Worker(project, cache, listener)
    last_request = time.monotonic()
    try:
        while identity and _inode(address) == identity and _peak_memory() < MEMORY_LIMIT:
            try:
                connection, _ = listener.accept()
            except TimeoutError:
                if time.monotonic() - last_request > idle_seconds or not os.path.isdir(RUNTIME):
                    return
                continue
            with connection:
                if not worker.answer(connection):
                    return
            # Between requests, collecting costs the agent no time.
            gc.collect(1)
            last_request = time.monotonic()
    finally:
        if identity and _inode(address) == identity:
            os.unlink(address)


class _Worker:
    def __init__(self, project: Path, cache: str, listener: socket.socket) -> None:
        self.project, self.cache, self.listener = project, cache, listener
        self.code = _hook_code()
        self.stamps = _stamps(self.code)
        self.environment: dict[bytes, bytes] = {}
        self.client: socket.socket | None = None
        self.client_lock, self.working = threading.Lock(), threading.Event()
        _preload(self.code)
        threading.Thread(target=self._attend, daemon=True).start()

    def answer(self, connection: socket.socket) -> bool:
        """False if this worker is of no more use."""
        from runtime import dispatch

        connection.settimeout(LOOK_AROUND_SECONDS)
        try:
            with connection.makefile("rb") as stream:
                runtime, directory, umask, environment, event = marshal.loads(stream.read())
            if runtime != RUNTIME or _stamps(self.code) != self.stamps:
                return False
            # This fails if the client gave up, and the event must not be handled twice.
            connection.sendall(b".")
            self._become(directory, umask, environment)
        except (OSError, EOFError, ValueError, TypeError):
            return True
        self.client = connection
        self.working.set()
        answer = dispatch.respond(event, self.project, os.environ)
        self.working.clear()
        with self.client_lock, suppress(OSError):
            self.client = None
            connection.sendall(b"=" + answer.encode(errors="replace") + b"\0")
        os.chdir("/")
        return True

    def _become(self, directory: str, umask: int, environment: dict[bytes, bytes]) -> None:
        os.chdir(directory)
        os.umask(umask)
        if environment != self.environment:
            self.environment = environment
            os.environb.clear()
            os.environb.update(environment)
            os.environ["HARNESS_CACHE_DIR"] = self.cache
            time.tzset()

    def _attend(self) -> None:
        """During a long request: shows its client a sign of life, and sends other clients away."""
        import select

        while self.working.wait():
            client = self.client
            time.sleep(PATIENCE_SECONDS)
            with self.client_lock, suppress(OSError):
                if client and client is self.client:
                    while select.select([self.listener], [], [], 0)[0]:
                        self.listener.accept()[0].close()
                    client.sendall(b".")


def _hook_code() -> list[str]:
    commands_only = tuple(os.path.join(RUNTIME, folder, "") for folder in ("commands", "selftest"))
    return [path for path in code_paths() if not path.startswith(commands_only)]


def _stamps(paths: list[str]) -> list[tuple[int, int, int]] | None:
    try:
        return [(status.st_ctime_ns, status.st_size, status.st_ino) for status in map(os.stat, paths)]
    except OSError:
        return None


def _preload(paths: list[str]) -> None:
    for path in paths:
        parts = Path(path).relative_to(RUNTIME).with_suffix("").parts if path.endswith(".py") else ()
        if parts and parts[-1] != "__init__":
            # A module that is broken is reported by the hook that needs it.
            with suppress(Exception):
                import_module(".".join(("runtime", *parts)))
    gc.freeze()


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None


def _peak_memory() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
