"""Turns the syntax of a word into the text that a program would be given."""

import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from ast_grep_py import SgNode

from runtime.shell import expansion
from runtime.shell.budget import DEEPEST, LARGEST_COMMAND, Budget
from runtime.shell.command import UNKNOWN
from runtime.shell.expansion import plain, quoted
from runtime.shell.printed import unescaped

_PARAMETER = re.compile(
    r"""
    \$\{? (?P<name> \w+ | [@*] )
    (?: \[ (?P<index> [@*] | \d{1,4} ) \] )?
    (?: (?P<operator> :?[-=?] | \#\#? | %%? ) (?P<operand> .* ) )?
    (?<!\}) \}?    # the closing brace is no part of the operand
    """,
    re.DOTALL | re.VERBOSE,
)
_EXPANSIONS = ("simple_expansion", "expansion")
_LONGEST_TRIMMED = 500


class Scope:
    """What one shell process knows. Every variable is a list, as arrays and "$@" are."""

    def __init__(self, cwd: Path | None, variables: dict[str, list[str]], remote: bool = False) -> None:
        self.cwd, self.variables, self.remote = cwd, variables, remote
        self.functions: dict[str, SgNode] = {}
        self.folders: list[Path | None] = []

    def copy(self) -> "Scope":
        twin = Scope(self.cwd, dict(self.variables), self.remote)
        twin.functions, twin.folders = dict(self.functions), list(self.folders)
        return twin

    def get(self, name: str) -> list[str]:
        if name == "PWD" and self.cwd:
            return [self.cwd.as_posix()]
        if name.isdecimal() and name != "0" and len(name) < 5:
            return self.variables.get("@", [])[int(name) - 1 : int(name)] or [UNKNOWN]
        return self.variables.get("@" if name == "*" else name, [UNKNOWN])


class Words:
    def __init__(self, scope: Scope, budget: Budget, substitute: Callable[[SgNode], str]) -> None:
        self._scope, self._budget, self._substitute = scope, budget, substitute
        self._home = "".join(scope.get("HOME"))
        self.globs: list[str] = []

    def expand(self, nodes: Iterable[SgNode]) -> list[str]:
        found = []
        for node in nodes:
            for field in expansion.fields(self._text(node, 0), self._home, self._budget):
                if expansion.is_glob(field):
                    self.globs.append(plain(field))
                    found += expansion.matching(field, self._scope.cwd, self._budget)
                else:
                    found.append(plain(field))
        self._budget.step(len(found) // 50)
        return found

    def value(self, node: SgNode) -> str:
        """As the right side of an assignment: neither split nor globbed."""
        return plain(expansion.with_home(self._text(node, 0), self._home))

    def _text(self, node: SgNode, depth: int) -> str:
        kind, text = node.kind(), node.text()
        if depth > DEEPEST or not self._budget.step(0):
            return UNKNOWN
        if kind in ("word", "number", "brace_expression") or not node.is_named():
            return re.sub(r"(?s)\\(.)", lambda escape: quoted(escape[1]), text) if "\\" in text else text
        if kind == "raw_string":
            return quoted(text[1:-1])
        if kind == "ansi_c_string":
            return quoted(unescaped(text[2:-1]))
        if kind == "string":
            return self._between_quotes(node, text[1:].removesuffix('"'))
        if kind in ("concatenation", "command_name", "translated_string"):
            return _bounded(self._text(child, depth + 1) for child in node.children())
        return expansion.unquoted_value(" ".join(self._computed(node)))

    def _between_quotes(self, node: SgNode, text: str) -> str:
        # The grammar drops line ends from a string's parts, so the literal text is cut from the whole.
        parts = []
        for child in node.children():
            if child.is_named() and not child.kind().endswith("_content"):
                literal, _, text = text.partition(child.text().strip() or "$")
                separator = " " if "@" in child.text() else quoted(" ")
                parts += [_literal(literal), separator.join(map(quoted, self._computed(child)))]
        return _bounded([*parts, _literal(text)]) or quoted("")

    def _computed(self, node: SgNode) -> list[str]:
        if node.kind() not in _EXPANSIONS:
            return [self._substitute(node)]
        text = node.text().strip()
        if "$(" in text or "`" in text:
            self._substitute(node)
        parameter = _PARAMETER.fullmatch(text)
        if not parameter:
            return [UNKNOWN]
        name, index, operator, operand = parameter.groups()
        values = self._scope.get(name)
        self._budget.step(sum(map(len, values)) // 1000)
        if index not in ("@", "*") and name not in ("@", "*"):
            values = values[int(index or 0) :][:1] or [""]
        return [_operated(value, operator, operand) for value in values] if operator else values


def _literal(text: str) -> str:
    return quoted(re.sub(r'\\(?:([$`"\\])|\n)', r"\1", text)) if text else ""


def _bounded(parts: Iterable[str]) -> str:
    """A loop that doubles a variable must not fill the memory."""
    text = "".join(parts)
    return text if len(text) <= LARGEST_COMMAND else UNKNOWN


def _operated(value: str, operator: str, operand: str) -> str:
    """`${name:-default}`, `${name:?}`, `${name#prefix}` and `${name%suffix}`."""
    if operator[0] not in "#%":
        return value or (UNKNOWN if re.search(r"""[$`'"]""", operand) else operand)
    if UNKNOWN in value or len(value + operand) > _LONGEST_TRIMMED or re.search(r"""[$`'"\\]""", operand):
        return UNKNOWN
    cuts = range(len(value) + 1)
    if operator[0] == "#":
        rests = [value[cut:] for cut in cuts if fnmatchcase(value[:cut], operand)]
    else:
        rests = [value[:cut] for cut in cuts if fnmatchcase(value[cut:], operand)]
    return (min if len(operator) == 2 else max)(rests or [value], key=len)
