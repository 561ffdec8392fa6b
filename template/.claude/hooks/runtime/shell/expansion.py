"""Braces, `~`, word splitting and globs: the steps of expansion that work on plain text.

Quoted characters are swapped for private-use ones by `quoted`, so that no step takes them for syntax.
"""

import os
import re
from fnmatch import fnmatchcase
from pathlib import Path

from runtime import windows
from runtime.shell.budget import MOST_WORDS, Budget
from runtime.shell.command import UNKNOWN

_SPECIAL = "{},*?[]~ \t\n"
_MARK = "\U000f00ff"  # keeps an empty quoted word from vanishing
_HIDE = {ord(char): 0xF0000 + ord(char) for char in _SPECIAL}
_HIDE_IN_VALUE = {ord(char): _HIDE[ord(char)] for char in "{},~"}
_SHOW: dict[int, int | None] = {**{hidden: char for char, hidden in _HIDE.items()}, ord(_MARK): None}
_LITERAL_IN_GLOB = {**_SHOW, **{_HIDE[ord(char)]: f"[{char}]" for char in "*?["}}
_BRACES = re.compile(r"\{(?:([^{},]*,[^{}]*)|(\d{1,9})\.\.(\d{1,9}))\}")
_WILDCARD = re.compile(r"[*?]|\[[^\[\]]+\]")
_LONGEST_PATTERN = 4096


def quoted(text: str) -> str:
    return text.translate(_HIDE) or _MARK


def unquoted_value(text: str) -> str:
    """A variable's value outside quotes is split and globbed, but its braces are text."""
    return text.translate(_HIDE_IN_VALUE)


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_SHOW)


def with_home(text: str, home: str) -> str:
    return quoted(home) + text[1:] if text == "~" or text.startswith("~/") else text


def fields(text: str, home: str, budget: Budget) -> list[str]:
    """The words that one word becomes, before globs."""
    texts = _braces(text, budget) if "{" in text and len(text) < _LONGEST_PATTERN else [text]
    return [field for each in texts for field in with_home(each, home).split()]


def is_glob(field: str) -> bool:
    return len(field) < _LONGEST_PATTERN and UNKNOWN not in field and bool(_WILDCARD.search(field))


def matching(field: str, cwd: Path | None, budget: Budget) -> list[str]:
    """The files that a glob names. Like the shell, it stays as it is when there are none."""
    field = windows.native(field)
    if cwd is None and not os.path.isabs(field):
        return [plain(field)]
    found = [""]
    parts = field.split("/")
    for number, part in enumerate(parts, 1):
        end = "/" if number < len(parts) else ""
        if not _WILDCARD.search(part):
            found = [prefix + plain(part) + end for prefix in found]
            continue
        pattern = part.translate(_LITERAL_IN_GLOB).replace("[^", "[!")
        found = [
            prefix + entry.name + end
            for prefix in found
            for entry in budget.entries(os.path.join(cwd or "", prefix))
            if fnmatchcase(entry.name, pattern) and (part.startswith(".") or not entry.name.startswith("."))
        ]
    return [name for name in found if os.path.lexists(os.path.join(cwd or "", name))] or [plain(field)]


def _braces(text: str, budget: Budget) -> list[str]:
    done: dict[str, None] = {}
    pending = [text]
    for _ in range(MOST_WORDS):
        if not pending:
            return list(done)
        text = pending.pop()
        if not (group := _BRACES.search(text)):
            done[text] = None
            continue
        if group[1] is not None:
            choices = group[1].split(",")
        else:
            low, high = sorted((int(group[2]), int(group[3])))
            width = len(group[2]) if group[2].startswith("0") else 0
            choices = [str(number).zfill(width) for number in range(low, min(high, low + 99) + 1)]
            choices += [UNKNOWN] * (high > low + 99)
        if not budget.step(len(choices) // 10 + 1):
            break
        pending += [text[: group.start()] + choice + text[group.end() :] for choice in reversed(choices)]
    budget.skip(f"what its braces expand to beyond {MOST_WORDS:,} words")
    return list(done)
