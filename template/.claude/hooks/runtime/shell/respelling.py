"""Respells what the Bash grammar is known to misread, without changing what it means.

The grammar ends a heredoc at any line that merely starts with its delimiter, loses its way when more follows
the delimiter on its line, and may join the next line to a pipeline of three. Text would become commands.
It also takes `==`, `=~`, `[` and a lone `$` for syntax where they are plain words, and swallows what follows.
"""

import re
import shlex

# A heredoc or here-string becomes a redirection from this descriptor, with the text for a file name.
TEXT_DESCRIPTOR = "99"

_IN_CODE = re.compile(
    r"""
      (?P<joined> \\\r?\n )
    | (?P<escaped> \\. )
    | \$'(?:\\.|[^'\\])*' | '[^']*'                   # quoted text, to pass over
    | \(\( [^\n]{0,200}? \)\)                         # arithmetic, where << is a shift
    | (?P<string> <<< )
    | <<(?P<tabs>-?) [ \t]* (?P<delimiter> (?: '[^'\n]*' | "[^"\n]*" | [^\s;&|<>()'"] )+ )
    | (?<![^\s;&|(]) (?:                              # at the start of a word:
          (?P<comment> \#[^\n]* )
        | (?P<test> \[\[ | \]\] ) (?![^\s;&|)])
        | (?P<plain_word> == | =~ | \[ ) (?![^\s;&|)])
      )
    | (?<![$\\]) (?P<dollar> \$ ) (?![^\s;&|)/])      # one that expands nothing
    | (?P<read_write> <> )
    | \|\| | ["()|\n]
    """,
    re.DOTALL | re.VERBOSE,
)
_IN_QUOTES = re.compile(r'\\.|"|\$\(', re.DOTALL)
_IN_HEREDOC = re.compile(
    r"""
      (?P<same>                                       # what means the same between double quotes:
          \\[$`\\\n]
        | \$\( (?: [^()] | \([^()]*\) ){0,999} \) | `[^`\n]+`
        | \$\w+ | \$\{ \w+ (?: :?-[\w./-]* )? \}
      )
    | [$`"\\]                                         # what needs a backslash there
    """,
    re.VERBOSE,
)
# A line that ends so is continued by the next.
_GOES_ON = re.compile(r"(?:[|&;(){]|\b(?:do|then|else|in))\s*$")
_MOST_OPEN = 200


def respelled(text: str) -> str | None:
    """None if so many brackets are open at once that parsing would take long."""
    return _Respelling(text).result()


class _Respelling:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._parts: list[str] = []
        self._open: list[str] = []
        self._heredocs: list[tuple[int, re.Match[str]]] = []  # each waits for its body, at a place in _parts
        self._pipes = 0
        self._in_test = False  # between [[ and ]]

    def result(self) -> str | None:
        while token := (_IN_QUOTES if self._open[-1:] == ['"'] else _IN_CODE).search(self._text, self._at):
            self._parts.append(self._text[self._at : token.start()])
            self._at = token.end()
            self._nest(token[0])
            if len(self._open) > _MOST_OPEN:
                return None
            self._parts.append(token[0] if token.re is _IN_QUOTES else self._spelling(token))
        return "".join([*self._parts, self._text[self._at :]])

    def _nest(self, token: str) -> None:
        if self._open and (self._open[-1], token) in (('"', '"'), ("(", ")")):
            self._open.pop()
        elif token in ('"', "(", "$("):
            self._open.append(token[-1])

    def _spelling(self, token: re.Match[str]) -> str:
        if token["joined"] or token["comment"]:
            return ""
        if token["escaped"] and token[0][1].isalpha():
            return token[0][1]
        if token["test"]:
            self._in_test = token[0] == "[["
        if (token["plain_word"] or token["dollar"]) and not self._in_test:
            return f"'{token[0]}'"
        if token["read_write"]:
            return ">>"
        if token["delimiter"]:
            self._heredocs.append((len(self._parts), token))
        if token["delimiter"] or token["string"]:
            return f" {TEXT_DESCRIPTOR}< "
        self._pipes += token[0] == "|"
        return self._line_end() if token[0] == "\n" else token[0]

    def _line_end(self) -> str:
        for place, heredoc in self._heredocs:
            self._parts[place] += f"{self._body(heredoc)} "
        self._heredocs.clear()
        line = "".join(self._parts[-4:])[-200:].rstrip(" \t\r\n")
        if line.endswith("|"):
            return "\n"
        pipes, self._pipes = self._pipes, 0
        return ";\n" if pipes > 1 and not _GOES_ON.search(line) else "\n"

    def _body(self, heredoc: re.Match[str]) -> str:
        delimiter = re.sub(r"""['"\\]""", "", heredoc["delimiter"])
        indent = r"\t*" if heredoc["tabs"] else ""
        closing = r"|(?=\))" if self._open else ""
        pattern = re.compile(rf"^{indent}{re.escape(delimiter)}(?:\r?\n|\Z{closing})|\Z", re.MULTILINE)
        end = pattern.search(self._text, self._at)
        assert end  # \Z always matches
        body, self._at = self._text[self._at : end.start()], end.end()
        if delimiter != heredoc["delimiter"]:
            return shlex.quote(body)
        return '"' + _IN_HEREDOC.sub(lambda part: part["same"] or f"\\{part[0]}", body) + '"'
