"""Hands a hook to the warm worker. Even `os` costs a millisecond to import, so it uses built-ins alone."""

import _socket
import marshal
import posix
import sys


def ask_worker(runtime: str, cache: str) -> tuple[bytes | None, str]:
    """Exits with the worker's answer. Else returns the event, if read, and where to start a worker."""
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
