"""The commands of `.claude/hooks/harness`, behind one error boundary."""

import argparse
import io
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from runtime import catalogue
from runtime.errors import describe
from runtime.workspace import Workspace

COULD_NOT_RUN = 2
INTERRUPTED = 130


def main(argv: Sequence[str], project: Path, env: Mapping[str, str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = _parser(argv).parse_args(argv or ["--help"])
        status: int = arguments.run(arguments, Workspace.open(project, env))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return COULD_NOT_RUN
    except Exception as error:
        if env.get("HARNESS_DEBUG"):
            raise
        print(f"error: {describe(error)}", file=sys.stderr)
        return COULD_NOT_RUN
    return status


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="harness",
        description="The checks that guard Claude Code in this repository, for people and CI.",
        epilog="Exit status: 0 fine, 1 findings or a failed check, 2 could not run.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    names = catalogue.modules_in("commands")
    # Importing only the command that runs keeps its start quick.
    for name in argv[:1] if argv and argv[0] in names else names:
        module = import_module(f"runtime.commands.{name}")
        text = module.__doc__ or ""
        command = commands.add_parser(
            name,
            help=text.partition("\n")[0],
            description=text,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser
