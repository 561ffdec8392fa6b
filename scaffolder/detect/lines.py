"""Writing shell lines."""

import shlex
from collections.abc import Iterable

from scaffolder.detect.result import Command, Purpose


def quote(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)


def chain(lines: Iterable[str]) -> str:
    return " && ".join(dict.fromkeys(line for line in lines if line))


def in_folder(folder: str, line: str) -> str:
    """Runs in a subshell: the agent's shell keeps its folder from one command to the next."""
    return f"(cd {quote(folder)} && {line})" if folder and line else line


def commands_in(folder: str, lines: dict[Purpose, str]) -> tuple[Command, ...]:
    return tuple(Command(purpose, in_folder(folder, line)) for purpose, line in lines.items() if line)
