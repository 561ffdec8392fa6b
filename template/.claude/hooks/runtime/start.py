"""What the launcher runs: `start.py STATE CACHE PIN ARGUMENT...`.

A hook goes to the warm worker if there is one. This file is compiled on every call, and even `os` costs a
millisecond to import, so it stays short and uses built-in modules alone.
"""

import sys


def ask_worker(runtime: str, cache: str) -> tuple[bytes | None, str]:
    """Exits with the worker's answer. Else returns the event, if read, and where to start a worker."""
    import _socket
    import marshal
    import posix

    if posix.environ.get(b"HARNESS_WORKER") == b"0":
        return None, ""
    status = posix.stat(runtime)
    address = f"{posix.uname().nodename[:40]}-{status.st_dev:x}-{status.st_ino:x}"
    event, directory, umask = sys.stdin.buffer.read(), posix.getcwd(), posix.umask(0)
    posix.umask(umask)
    try:
        posix.chdir(f"{cache}/workers")
        status = posix.stat(".")
        if status.st_uid != posix.geteuid() or status.st_mode & 0o077:
            return event, ""
        worker = _socket.socket(_socket.AF_UNIX)
        worker.settimeout(3)
        try:
            worker.connect(address)
            worker.sendall(marshal.dumps((runtime, directory, umask, posix.environ, event)))
            worker.shutdown(_socket.SHUT_WR)
            reply = b""
            while received := worker.recv(65536):
                reply += received
                if reply.endswith(b"\0"):
                    sys.stdout.buffer.write(reply.partition(b"=")[2][:-1])
                    sys.stdout.flush()
                    posix._exit(0)
        except (ConnectionRefusedError, TimeoutError):
            posix.unlink(address)  # dead or stuck: another takes its place
        finally:
            worker.close()
    except OSError:
        pass
    finally:
        posix.chdir(directory)
    return event, address


def has_room(cache: str) -> bool:
    """On a full disk Python leaves cut-off bytecode, and then fails on it for ever."""
    if sys.platform == "win32":
        return True
    import posix

    disk = posix.statvfs(cache)
    return disk.f_bavail * disk.f_frsize > 2**24


def main() -> None:
    state, cache, pin, *arguments = sys.argv[1:]
    runtime = __file__[: -len("/start.py")]
    event, address = None, ""
    if state == "ready" and arguments[:1] == ["hook"] and sys.platform != "win32":
        event, address = ask_worker(runtime, cache)
    sys.path.insert(0, runtime[: -len("/runtime")])
    # Bytecode goes to the cache, once there is one, and never into the project.
    sys.dont_write_bytecode = state != "ready" or not has_room(cache)
    if state == "ready":
        sys.pycache_prefix = f"{cache}/bytecode"

    from runtime import entry

    entry.main(state, cache, pin, arguments, event, address)


if __name__ == "__main__":
    main()
