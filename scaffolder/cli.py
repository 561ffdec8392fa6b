"""The `scaffolder` program: finds the command, and runs it behind one error boundary."""

import ast
import io
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from runtime.cli import COULD_NOT_RUN, INTERRUPTED
from runtime.config.schema import unknown
from runtime.errors import HarnessError, describe
from runtime.files import read_text

_COMMANDS = Path(__file__).with_name("commands")


def main() -> int:
    return guarded(lambda: _dispatch(sys.argv[1:] or ["--help"]))


def guarded(action: Callable[[], int]) -> int:
    """The action's exit status. A failure becomes a message, unless HARNESS_DEBUG asks for the traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        return action()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("HARNESS_DEBUG"):
            raise
        print(f"error: {describe(error)}", file=sys.stderr)
        return COULD_NOT_RUN


def _dispatch(argv: list[str]) -> int:
    name, *arguments = argv
    modules = {path.stem: path for path in sorted(_COMMANDS.glob("[!_]*.py"))}
    if name in ("-h", "--help"):
        print(_overview(modules))
        return 0
    if name in ("-v", "--version"):
        from importlib.metadata import version

        print("scaffolder", version("harness-scaffolder"))
        return 0
    if name not in modules:
        raise HarnessError(unknown("command", name, modules))
    module = import_module(f"scaffolder.commands.{name}")
    command = module.Command
    command.PROGNAME = f"scaffolder {name}"
    command.DESCRIPTION = command.DESCRIPTION or module.__doc__
    _, status = command.run([command.PROGNAME, *arguments], exit=False)
    return int(status or 0)


def _overview(modules: dict[str, Path]) -> str:
    lines = ["Puts a Claude Code harness into a repository and keeps it current.", ""]
    lines += ["Usage: scaffolder COMMAND [OPTIONS]", "", "Commands:"]
    for name, path in modules.items():
        # Read, not imported: a command's libraries take most of a second to load.
        text = ast.get_docstring(ast.parse(read_text(path))) or ""
        lines.append(f"  {name:<11}{text.splitlines()[0]}")
    lines += ["", "`scaffolder COMMAND --help` says more. `scaffolder --version` prints the version."]
    return "\n".join([*lines, "Exit status: 0 fine, 1 conflicts or a failed check, 2 could not run."])
