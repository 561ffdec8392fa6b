"""Works out which files a `find` would print, delete or hand to another command."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import takewhile
from typing import NamedTuple

from runtime.shell.budget import DEEPEST, Budget
from runtime.shell.command import UNKNOWN, Command

_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_PRINTS = ("-print", "-print0")
_ALWAYS = ("-true", "-depth", "-xdev", "-mount", "-follow", "-a", "-and")
_PATTERNS = ("-name", "-iname", "-path", "-ipath", "-wholename")
_VALUED = (*_PATTERNS, "-type", "-maxdepth", "-mindepth")
_UNDERSTOOD = {*_RUNS, *_PRINTS, *_ALWAYS, *_VALUED, "-delete", "-prune", "(", ")", "!", "-not", "-o", "-or"}

Term = tuple[str, ...]  # a test, an operator or an action, with its arguments


class _File(NamedTuple):
    word: str
    is_folder: bool
    actions: list[Term]


def executed(command: Command) -> list[Term]:
    """The `-exec` actions and their kin, with `{}` still in them."""
    return [term for term in _read(command)[1] if term[0] in _RUNS]


def emptied(command: Command) -> list[str]:
    """The folders in which `-delete` meets every file."""
    starts, terms = _read(command)
    names = {term[0] for term in terms}
    return (
        starts
        if "-delete" in names and names <= {"-delete", "-type", "-mindepth", *_ALWAYS, *_PRINTS}
        else []
    )


def printed(command: Command, budget: Budget) -> str:
    return "\n".join(word for action in _PRINTS for word in reached(command, (action,), budget))


def reached(command: Command, action: Term, budget: Budget) -> list[str]:
    """The files that get as far as an action. A test of age, size or content leaves them unknown."""
    starts, terms = _read(command)
    if not any(term[0] in (*_RUNS, *_PRINTS, "-delete") for term in terms):
        terms = [("(",), *terms, (")",), ("-print",)]
    if action not in terms:
        return []
    names = [term[0] for term in terms]
    tests_by_running = any(name in _RUNS for name in names[: terms.index(action)])
    if tests_by_running or len(terms) > 2 * DEEPEST or not _UNDERSTOOD.issuperset(names):
        return [UNKNOWN]
    return [
        file.word
        for start in starts
        for file in _visit(command, start, terms, budget)
        if action in file.actions
    ]


def _read(command: Command) -> tuple[list[str], list[Term]]:
    words = [word for word in command.arguments if word not in ("-H", "-L", "-P")]
    starts = list(takewhile(lambda word: not word.startswith("-") and word not in ("(", "!"), words))
    terms: list[Term] = []
    rest = iter(words[len(starts) :])
    for word in rest:
        if word in _RUNS:
            terms.append((word, *takewhile(lambda inner: inner not in (";", "+"), rest)))
        else:
            terms.append((word, next(rest, "")) if word in _VALUED else (word,))
    return starts or ["."], terms


def _visit(command: Command, start: str, terms: list[Term], budget: Budget) -> Iterator[_File]:
    path = command.path(start)
    if path is None:
        return
    depths = {
        term[0]: int(term[1]) for term in terms if term[0].endswith("depth") and term[-1][:4].isdecimal()
    }
    pruned: tuple[str, ...] = ()
    for name, is_folder in (("", os.path.isdir(path)), *budget.below(path, depths.get("-maxdepth", 100))):
        file = _File(f"{start.rstrip('/')}/{name}" if name else start, is_folder, [])
        if file.word.startswith(pruned) or (name.count("/") + bool(name)) < depths.get("-mindepth", 0):
            continue
        _either(terms[::-1], file, True)
        if ("-prune",) in file.actions:
            pruned += (f"{file.word}/",)
        yield file


def _either(rest: list[Term], file: _File, live: bool) -> bool:
    """Reads up to the closing parenthesis. `live` is false where find would short-circuit."""
    matched, so_far = False, True
    while rest and (term := rest.pop()) != (")",):
        if term[0] in ("-o", "-or"):
            matched, so_far = matched or so_far, True
        else:
            so_far = _holds(term, rest, file, live and so_far and not matched) and so_far
    return matched or so_far


def _holds(term: Term, rest: list[Term], file: _File, live: bool) -> bool:
    name = term[0]
    if name == "(":
        return _either(rest, file, live)
    if name in ("!", "-not"):
        return bool(rest) and not _holds(rest.pop(), rest, file, live)
    if name in _PATTERNS:
        subject = os.path.basename(file.word) if name in ("-name", "-iname") else file.word
        return (
            fnmatchcase(subject.lower(), term[1].lower()) if name[1] == "i" else fnmatchcase(subject, term[1])
        )
    if name == "-type":
        return ("d" if file.is_folder else "f") in term[1]
    if live:
        file.actions.append(term)
    return True
