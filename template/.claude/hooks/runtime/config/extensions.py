"""Settings of the hooks that run the team's own programs."""

from collections.abc import Mapping
from typing import NamedTuple

# Claude Code gives a whole hook 600 seconds, and drops the guards' answers with it.
MOST_SECONDS = 500


def _limit_problem(seconds: int) -> str:
    return "" if 1 <= seconds <= MOST_SECONDS else f"seconds must be from 1 to {MOST_SECONDS}."


class DropIns(NamedTuple):
    seconds: int = 30  # for each program

    def problem(self) -> str:
        return _limit_problem(self.seconds)


class Formatting(NamedTuple):
    commands: Mapping[str, str] = {}  # by path pattern; the file is added as the last argument
    seconds: int = 60

    def problem(self) -> str:
        import shlex

        for pattern, command in self.commands.items():
            try:
                shlex.split(command)
            except ValueError as error:
                return f"the command for {pattern!r} cannot be read: {error}."
        return _limit_problem(self.seconds)
