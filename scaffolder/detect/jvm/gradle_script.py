"""Gradle scripts, in either DSL, as flat statements. Comments are dropped and strings stay whole."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?<=[~(,=])[ ]?/(?![/*])(?:\\.|[^/\\\n])*+/                          # Groovy's /pattern/
    | [ \t]*+(?:
        (?P<word>\w+(?:\.\w+)*)
      | (?P<mark>[{}()\[\]=,;\n])
      | //[^\n]* | /\*.*?(?:\*/|\Z) | \A\#![^\n]*                          # comments
      | "{3}.*?(?:"{3,}|\Z) | '{3}.*?(?:'{3}|\Z) | \$/.*?(?:/\$|\Z)        # text of several lines
      | (?P<string>"(?:\\.|\$\{[^}\n]{0,200}\}|[^"\\\n])*+"? | '(?:\\.|[^'\\\n])*+'?)
      | .
    )
    """,
    re.VERBOSE | re.DOTALL,
)

_DEEPEST_BLOCK = 50  # whose name is kept

# A kind ("string", "word", or "=" for an assignment) and the text.
Token = tuple[str, str]


class Statement(NamedTuple):
    """`implementation("a:b")` is a word and a string: brackets and commas are left out."""

    head: str  # the first token, if it is a word
    tokens: list[Token]
    block: "Statement | None"  # the header of the block around it
    inside: frozenset[str]  # the names of all blocks around it

    @property
    def words(self) -> list[str]:
        return [text for kind, text in self.tokens if kind == "word"]

    @property
    def strings(self) -> list[str]:
        return [text for kind, text in self.tokens if kind == "string"]

    def outwards(self) -> Iterator["Statement"]:
        """Itself, then the headers of the blocks around it."""
        current: Statement | None = self
        while current:
            yield current
            current = current.block

    def after(self, *words: str) -> list[Token]:
        """What follows the first of these words, which may end a dotted name, less any `=`."""
        for index, (kind, text) in enumerate(self.tokens):
            if kind == "word" and text.rpartition(".")[2] in words:
                return [token for token in self.tokens[index + 1 :] if token[0] != "="]
        return []


def statements(script: str) -> Iterator[Statement]:
    tokens: list[Token] = []
    block: Statement | None = None
    inside: frozenset[str] = frozenset()
    depths = [0]  # open brackets, in each open block
    continues = False
    for word, mark, string in _TOKEN.findall(f"{script}\n;"):
        if word or string:
            tokens.append(("word", word) if word else ("string", string[1:-1]))
            continues = False
        elif not mark or (mark == "\n" and (depths[-1] or continues or not tokens)):
            continue
        elif mark in ",=":
            tokens += [("=", "=")] if mark == "=" else []
            continues = True
        elif mark in "([)]":
            depths[-1] = max(0, depths[-1] + (1 if mark in "([" else -1))
            continues = False
        else:
            head = tokens[0][1] if tokens and tokens[0][0] == "word" else ""
            statement, tokens = Statement(head, tokens, block, inside), []
            if statement.tokens:
                yield statement
            if mark == "{":
                block = statement
                inside = inside | {head.rpartition(".")[2]} if len(depths) < _DEEPEST_BLOCK else inside
                depths.append(0)
            elif mark == "}" and block:
                inside, block = block.inside, block.block
                depths.pop()
