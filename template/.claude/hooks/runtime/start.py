"""What the launcher runs: `start.py STATE CACHE PIN ARGUMENT...`.

This file is compiled on every call, so it stays short.
"""

import sys


def has_room(cache: str) -> bool:
    """On a full disk Python leaves cut-off bytecode, and then fails on it for ever."""
    if sys.platform == "win32":
        return True
    import posix

    return posix.access(cache, posix.W_OK) and (disk := posix.statvfs(cache)).f_bavail * disk.f_frsize > 2**24


def main() -> None:
    state, cache, pin, *arguments = sys.argv[1:]
    runtime = __file__[: -len("/start.py")]
    sys.path.insert(0, runtime[: -len("/runtime")])
    if state != "ready":
        sys.dont_write_bytecode = True
        from runtime import provision

        cache = provision.prepare(cache, pin, arguments)
    # Bytecode goes to the cache, and never into the project.
    sys.pycache_prefix, sys.dont_write_bytecode = f"{cache}/bytecode", not has_room(cache)
    event, address = None, ""
    if state == "ready" and arguments[:1] == ["hook"] and sys.platform != "win32":
        from runtime.client import ask_worker

        event, address = ask_worker(runtime, cache)

    from runtime import entry

    entry.main(cache, pin, arguments, event, address)


if __name__ == "__main__":
    main()
