"""Does in this process what the launcher was asked for: a hook, a command, or being the worker."""

import gc
import os
import sys
from pathlib import Path
from typing import NoReturn


def main(cache: str, pin: str, arguments: list[str], event: bytes | None, address: str) -> NoReturn:
    """`event` is set if standard input was already read, and `address` if a worker should start there."""
    # Imports and facts are many small objects that stay, and each collection would walk them again.
    gc.set_threshold(50_000)
    cache = os.path.abspath(cache)
    sys.path.append(os.path.join(cache, "environments", pin, "packages"))
    os.environ["HARNESS_CACHE_DIR"] = cache
    project = Path(os.path.abspath(__file__)).parents[3].resolve()

    if arguments[:1] == ["hook"]:
        from runtime import dispatch

        answer = dispatch.respond(sys.stdin.buffer.read() if event is None else event, project, os.environ)
        sys.stdout.buffer.write(answer.encode(errors="replace"))
        sys.stdout.flush()
        if address and arguments[1:] != ["SessionEnd"]:
            from runtime.worker import spawn

            spawn.start_worker(cache, pin, address)
        # Tearing the interpreter down would only keep the agent waiting.
        os._exit(0)

    if arguments[:1] == ["worker"]:
        from runtime.worker import server

        server.serve(project, cache, arguments[1])
        os._exit(0)

    from runtime import cli

    sys.exit(cli.main(arguments, project, os.environ))
