"""One program as it would be started, and how to read its arguments."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from runtime import windows

# Stands in a word for whatever only running the command would tell.
UNKNOWN = "\ufffc"


class Output(NamedTuple):
    """A redirection to a file."""

    word: str
    appends: bool
    descriptor: str


class Command(NamedTuple):
    words: tuple[str, ...]  # expanded and unquoted; the first is the program as typed
    cwd: Path | None  # None after a `cd` to an unknown place, and for a remote command
    stdin: str | None = None  # of a heredoc or here-string
    stdin_file: str = ""
    piped_from: "Command | None" = None
    outputs: tuple[Output, ...] = ()
    globs: tuple[str, ...] = ()  # the patterns among its words, before they were expanded
    remote: bool = False  # runs in a container or on another machine

    @property
    def program(self) -> str:
        return program_name(self.words[0]) if self.words else ""

    @property
    def arguments(self) -> tuple[str, ...]:
        return self.words[1:]

    def path(self, word: str) -> Path | None:
        """The local file that a word names, if that can be known. Symlinks are left as they are."""
        if self.remote or not word or UNKNOWN in word or "\0" in word:
            return None
        word = windows.native(word)
        if self.cwd is None and not os.path.isabs(word):
            return None
        return Path(os.path.normpath(os.path.join(self.cwd or "", word)))

    def moved_to(self, word: str | None) -> "Command":
        return self._replace(cwd=self.path(word)) if word else self


def program_name(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2]
    return name[:-4].lower() if name.lower().endswith((".exe", ".cmd", ".bat")) else name


class Options(NamedTuple):
    given: list[tuple[str, str]]  # `-rf` gives ("-r", "") and ("-f", "")
    operands: list[str]

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.given)

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.given if name in names]

    def value(self, *names: str) -> str | None:
        return next(reversed(self.values(*names)), None)


def options(words: Sequence[str], valued: str = "", *, attached: str = "", leading: bool = False) -> Options:
    """Reads arguments as getopt does.

    `valued` lists the options that take a value, `attached` those that take one only in the same word. With
    `leading`, the first operand ends the options.
    """
    takes_value = valued.split()
    found = Options([], [])
    rest = iter(words)
    for word in rest:
        if word == "--":
            found.operands.extend(rest)
        elif not word.startswith("-") or word == "-":
            found.operands.extend([word, *rest] if leading else [word])
        else:
            for name, value in _split(word, takes_value, attached.split()):
                found.given.append((name, next(rest, "") if value is None else value))
    return found


def _split(word: str, valued: Collection[str], attached: Collection[str]) -> list[tuple[str, str | None]]:
    """The options in one word. A value of None is in the next word."""
    if word.startswith("--"):
        name, equals, value = word.partition("=")
        return [(name, None if name in valued and not equals else value)]
    found: list[tuple[str, str | None]] = []
    for place, letter in enumerate(word[1:], 2):
        name = f"-{letter}"
        if name in valued or name in attached:
            return [*found, (name, word[place:] or (None if name in valued else ""))]
        found.append((name, ""))
    return found


def git_call(command: Command) -> Command:
    """A git command from its subcommand on, in the folder that `-C` names."""
    found = options(command.arguments, "-C -c --git-dir --work-tree --namespace", leading=True)
    for folder in found.values("-C"):
        command = command.moved_to(folder)
    return command._replace(words=tuple(found.operands))
