"""Untrusted words on their way to a model, and on their way to GitHub."""

import json
import re
import unicodedata

from runtime import secrets
from scaffolder.github import environment

_FENCED = (
    r"^[ \t]*+(?P<fence>`{3,}+|~{3,}+)(?P<language>\w*+)[^\n`]*+\n"
    r"(?P<block>(?s:.*?))(?:^[ \t]*+(?P=fence)|\Z)"
)
_INLINE = r"`(?P<inline>[^`\n]++)`"
# Mentions, references that a closing keyword could act on, links, and commands for other bots.
_LIVE = r"(?P<live>@[\w/-]*+|#\d++|(?i:gh-\d++|(?:(?:https?|ftp)://|www\.)[^\s)]*+)|(?<!\S)/\w[\w/-]*+)"
_PIECES = re.compile(rf"{_FENCED}|{_INLINE}|{_LIVE}|[&<\[\]\\`~]", re.MULTILINE)
_HIDDEN = re.compile(rf"{_FENCED}|{_INLINE}|(?P<hidden><!--(?s:.*?)(?:-->|\Z))", re.MULTILINE)
# Joiners are part of ordinary Persian, Indic and emoji text.
_KEPT = "\n\t\u200c\u200d"
_LONGEST_COMMENT = 50_000


def as_data(**fields: object) -> str:
    """In JSON, no text can end its own field and pose as the next."""
    return json.dumps(fields, ensure_ascii=False, indent=1)


def visible(body: str) -> str:
    """Without what the person who approved it could not see: HTML comments and invisible characters."""
    return _HIDDEN.sub(lambda found: "" if found["hidden"] else found[0], _printable(body))


def markdown(words: str, limit: int = 6000) -> str:
    """Shows the same words, but mentions nobody, closes and links nothing, and holds no HTML or secret."""
    shown = _PIECES.sub(_inert, _cut(_masked(words), limit))
    return shown if len(shown) <= _LONGEST_COMMENT else markdown(words, limit // 2)


def code(words: str) -> str:
    return f"<code>{_entities(_cut(_masked(words), 300))}</code>"


def line(words: str, limit: int = 100) -> str:
    """For a title or a commit's subject, where there is no markup to hide behind."""
    plain = " ".join(_masked(words).split()).translate(str.maketrans("@#[]", "＠＃()"))
    return _cut(re.sub(r"(?i)(?<=gh)-(?=\d)|(?<=issues)/|(?<=pull)/", " ", plain), limit)


def _masked(words: str) -> str:
    words = _printable(words)
    for value in environment.secret_values():
        words = words.replace(value, secrets.MASK)
    return secrets.mask(words)


def _printable(words: str) -> str:
    return "".join(c for c in words if c in _KEPT or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def _cut(words: str, limit: int) -> str:
    return words if len(words) <= limit else words[: limit - 1] + "…"


def _inert(found: re.Match[str]) -> str:
    # Code becomes HTML, so nothing depends on GitHub reading backticks as we do, and a bot that searches
    # the raw text finds no command in it.
    if found["fence"]:
        language = f' lang="{found["language"]}"' if found["language"] else ""
        return f"<pre{language}><code>{_entities(found['block'].rstrip())}</code></pre>\n"
    if word := found["inline"] or found["live"]:
        return f"<code>{_entities(word)}</code>"
    return _entities(found[0])


def _entities(words: str) -> str:
    return re.sub(r"[^\w .,=()\x80-\U0010ffff]|_", lambda found: f"&#{ord(found[0])};", words)
