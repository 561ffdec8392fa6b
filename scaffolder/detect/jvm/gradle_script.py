"""Gradle scripts, in either DSL, as flat statements. Comments are dropped and strings stay whole."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z)|\A\#![^\n]*)
    | (?P<text>"{3}.*?(?:"{3,}|\Z)|'{3}.*?(?:'{3}|\Z)|\$/.*?(?:/\$|\Z)
        |(?<=[~(,=])[ ]?/(?![/*])(?:\\.|[^/\\\n])*+/)
    | (?P<string>"(?:\\.|\$\{[^}\n]{0,200}\}|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')
    | (?P<word>\w+(?:\.\w+)*)
    | (?P<mark>[{}()\[\]=,;\n])
    """,
    re.VERBOSE | re.DOTALL,
)
_MAX_DEPTH = 40


class Token(NamedTuple):
    kind: str  # "string", "word", or "=" for an assignment
    text: str


class Statement(NamedTuple):
    """`implementation("a:b")` is a word and a string: brackets and commas are left out."""

    tokens: tuple[Token, ...]
    blocks: tuple["Statement", ...]  # the headers of the blocks around it, outermost first

    @property
    def head(self) -> str:
        return self.tokens[0].text if self.tokens and self.tokens[0].kind == "word" else ""

    @property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens if token.kind == "word"]

    @property
    def strings(self) -> list[str]:
        return [token.text for token in self.tokens if token.kind == "string"]

    def inside(self, *names: str) -> bool:
        return any(block.head.rpartition(".")[2] in names for block in self.blocks)

    def after(self, *words: str) -> tuple[Token, ...]:
        """What follows the first of these words, which may end a dotted name, less any `=`."""
        for index, token in enumerate(self.tokens):
            if token.kind == "word" and token.text.rpartition(".")[2] in words:
                return tuple(token for token in self.tokens[index + 1 :] if token.kind != "=")
        return ()


def statements(script: str) -> Iterator[Statement]:
    tokens: list[Token] = []
    blocks: list[Statement] = []
    depths = [0]  # open brackets, in each open block
    previous = ""
    for found in _TOKEN.finditer(f"{script}\n;"):
        kind, text = found.lastgroup or "", found[0]
        if kind in ("string", "word"):
            tokens.append(Token(kind, text[1:-1] if kind == "string" else text))
        elif text == "=":
            tokens.append(Token(text, text))
        elif text in "([)]":
            depths[-1] = max(0, depths[-1] + (1 if text in "([" else -1))
        elif text in "{};" or (text == "\n" and not depths[-1] and previous not in (",", "=")):
            statement, tokens = Statement(tuple(tokens), tuple(blocks[:_MAX_DEPTH])), []
            if statement.tokens:
                yield statement
            if text == "{":
                blocks.append(statement)
                depths.append(0)
            elif text == "}" and blocks:
                del blocks[-1], depths[-1]
        if kind != "comment" and text != "\n":
            previous = text
