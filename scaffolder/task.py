"""What Copier runs from its clone of the template: `task.py install|before|vendor|after ARGUMENT...`."""

import json
import sys
from pathlib import Path


def run(step: str, *arguments: str) -> int:
    if step == "install":
        return _install(*arguments)
    if step == "vendor":
        from scaffolder import vendored

        return vendored.write(Path.cwd(), json.loads(arguments[0]))
    answers_file, data = arguments
    if step == "before":
        from scaffolder.update import preflight

        return preflight.prepare(Path.cwd(), answers_file, json.loads(data))
    from scaffolder.update import finish

    return finish.finish(Path.cwd(), answers_file)


def _install(destination: str, source: str, data: str, mode: str, answers_file: str) -> int:
    from scaffolder import origin
    from scaffolder.install import Request, install

    given = json.loads(data)
    dry_run = bool(given.pop("dry_run", False))
    request = Request(Path(destination).resolve(), given, mode == "defaults", dry_run, answers_file)
    return install(request, origin.of_clone(source))


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from scaffolder.cli import guarded

    sys.exit(guarded(lambda: run(*sys.argv[1:])))
