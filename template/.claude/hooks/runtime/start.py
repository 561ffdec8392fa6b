"""What the launcher runs: `start.py STATE CACHE PIN ARGUMENT...`."""

import sys


def main() -> int:
    import os

    state, cache, pin, *arguments = sys.argv[1:]
    hooks = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    sys.path.insert(0, hooks)
    is_hook = arguments[:1] == ["hook"]
    sys.dont_write_bytecode = state != "ready"
    if state != "ready":
        from runtime import provision

        cache = provision.prepare(cache, pin, arguments, patient=not is_hook)
    sys.pycache_prefix = os.path.join(cache, "bytecode")
    sys.path.append(os.path.join(cache, "environments", pin, "packages"))
    os.environ["HARNESS_CACHE_DIR"] = cache

    from pathlib import Path

    project = Path(hooks).parent.parent.resolve()
    if is_hook:
        from runtime import dispatch

        sys.stdout.buffer.write(dispatch.respond(sys.stdin.buffer.read(), project, os.environ).encode())
        return 0

    from runtime import cli

    return cli.main(arguments, project, os.environ)


if __name__ == "__main__":
    sys.exit(main())
