"""Tests for a file, whose outcome is plain now: `[ -f .env ] || cp .env.example .env` overwrites nothing."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from ast_grep_py import SgNode

from runtime.shell.command import Command
from runtime.shell.words import Scope

_FILE_TEST = re.compile(
    r"""
    (?P<outer> ![ ] )?
    (?: \[\[ | '\[' | test ) [ ]+    # `[` has been respelled
    (?P<inner> ![ ]+ )?
    -(?P<test> [efdx] ) [ ]+
    (?P<quote> ["']? ) (?P<word> [\w./-]+ ) (?P=quote)
    (?: [ ]+ \]\]? )?
    """,
    re.VERBOSE,
)
_TESTS: dict[str, Callable[[Path], bool]] = {
    "e": os.path.exists,
    "f": os.path.isfile,
    "d": os.path.isdir,
    "x": lambda path: os.access(path, os.X_OK),
}


def outcome(node: SgNode | None, scope: Scope, earlier: list[Command]) -> bool | None:
    """None unless the node tests a file that no earlier command of the line names."""
    test = _FILE_TEST.fullmatch(node.text()) if node else None
    if not test:
        return None
    name = os.path.basename(test["word"])
    if any(
        name in word for each in earlier for word in (*each.arguments, *(out.word for out in each.outputs))
    ):
        return None
    path = Command((), scope.cwd, remote=scope.remote).path(test["word"])
    return _TESTS[test["test"]](path) ^ bool(test["outer"]) ^ bool(test["inner"]) if path else None


def branches(statement: SgNode, scope: Scope, earlier: list[Command]) -> Iterator[SgNode]:
    """The parts of an `if` that may run."""
    parts = statement.children()
    while parts:
        kinds = [part.kind() for part in parts]
        later = next((place for place, kind in enumerate(kinds) if kind.endswith("_clause")), len(parts))
        alone = "then" in kinds[2:4] and kinds[2] in ("then", ";")
        holds = outcome(parts[1], scope, earlier) if alone else None
        if holds is not False:
            yield from parts[:later]
        if holds or later == len(parts):
            return
        parts = [*parts[later].children(), *parts[later + 1 :]]
