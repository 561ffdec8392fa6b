"""Tells a formatter's work from a person's edit."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from runtime.scope import SOURCE_SUFFIXES

_TOKEN = re.compile(rb"\w+|\S")
_TABLE_RULE = re.compile(rb"-{3,}")
_BULLET = re.compile(rb"^[ \t]*[*+] ", re.MULTILINE)
_COMMENT_MARGIN = re.compile(rb"^[ \t]*\*(?!/)", re.MULTILINE)
_JVM_TOKEN = re.compile(
    rb'/\*.*?\*/|//[^\n]*|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\\])\'|\w+|\S', re.DOTALL
)
_IMPORT = re.compile(rb"^import .*", re.MULTILINE)


def is_only_reformatted(name: str, old: bytes, new: bytes) -> bool:
    return _content(name, old) == _content(name, new)


def _content(name: str, text: bytes) -> object:
    """All of a file that formatters leave alone, comments included."""
    if name.endswith(".py"):
        return _python(text)
    if name.endswith(".md"):
        return _TABLE_RULE.sub(b"---", _BULLET.sub(b"- ", text)).replace(b"|", b" | ").split()
    if name.endswith(SOURCE_SUFFIXES):
        return sorted(map(bytes.strip, _IMPORT.findall(text))), list(_jvm_words(_IMPORT.sub(b"", text)))
    # In YAML the indent has a meaning; in the shell and in TOML, the line breaks do.
    if name.endswith((".yml", ".yaml")):
        return text
    return [line.split() for line in text.splitlines() if line.strip()]


def _jvm_words(text: bytes) -> Iterator[bytes]:
    """A string is one word, and a comment is as many as it has, however they are wrapped."""
    for token in _JVM_TOKEN.findall(text):
        if token.startswith((b"/*", b"//")):
            yield from _TOKEN.findall(_COMMENT_MARGIN.sub(b"", token))
        else:
            yield token


def _python(text: bytes) -> object:
    try:
        tokens = tokenize.tokenize(io.BytesIO(text).readline)
        comments = [token.string.lstrip("# ") for token in tokens if token.type == tokenize.COMMENT]
        return ast.dump(ast.parse(text)), comments
    except (SyntaxError, ValueError, tokenize.TokenError):
        return text
