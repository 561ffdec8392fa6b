"""Matches a command against a team's pattern, such as `npm install` or `git push --no-verify`."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import pairwise

from runtime.shell.command import Command, program_name

# These take any number of tasks, in any order.
_TASK_RUNNERS = ("gradle", "gradlew", "mvn", "mvnw", "make", "rake")


def matches(pattern: str, command: Command) -> bool:
    """The pattern's plain words must be the first operands, and its options may stand anywhere."""
    program, *words = pattern.split()
    if not command.words or not fnmatchcase(command.program, program_name(program)):
        return False
    arguments = command.arguments
    if not all(any(_is_option(word, given) for given in arguments) for word in words if word.startswith("-")):
        return False
    plain = [word for word in words if not word.startswith("-")]
    if command.program in _TASK_RUNNERS:
        tasks = [*arguments, *(given.rpartition(":")[2] for given in arguments if given.startswith(":"))]
        return all(any(fnmatchcase(task, word) for task in tasks) for word in plain)
    values = {value for option, value in pairwise(words) if option.startswith("-")}
    return _leads(plain, arguments, values)


def _is_option(wanted: str, given: str) -> bool:
    in_cluster = len(wanted) == 2 and given[:1] == "-" and given[1:].isalpha() and wanted[1] in given
    return in_cluster or fnmatchcase(given, wanted) or given.startswith(f"{wanted}=")


def _leads(wanted: Sequence[str], arguments: Sequence[str], anywhere: set[str]) -> bool:
    """A word after an option may be that option's value, so it need not match."""
    rest, previous = list(wanted), ""
    for given in arguments:
        value = given.partition("=")[2] if given.startswith("-") else given
        if rest and value and fnmatchcase(value, rest[0]):
            rest.pop(0)
        elif rest and rest[0] not in anywhere and not given.startswith("-") and not previous.startswith("-"):
            return False
        previous = given
    return not rest
