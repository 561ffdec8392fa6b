"""Path patterns of the config, read as .gitignore reads them."""

import re
from collections.abc import Iterable
from functools import cache

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_PART = r"\*\*/|\*\*|\*(?:([^*?/]+)(?=\*(?!\*)))?|\?|[^*?]+"


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Whether a pattern names the project-relative `path` or a folder above it."""
    return any(_compile(pattern).fullmatch(path) for pattern in patterns)


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    pattern = pattern.rstrip("/")
    anywhere = "" if "/" in pattern else "(?:.*/)?"
    body = re.sub(_PART, _translated, pattern.removeprefix("./").lstrip("/"))
    return re.compile(f"{anywhere}{body}(?:/.*)?", re.DOTALL)


def _translated(part: re.Match[str]) -> str:
    if part[1]:
        # Text between two stars may as well be its first occurrence. Trying every one can take hours.
        return f"(?>[^/]*?{re.escape(part[1])})"
    return _WILDCARDS.get(part[0]) or re.escape(part[0])
