"""Path patterns of the config, read as .gitignore reads them."""

import re
from collections.abc import Iterable
from functools import cache

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def matches(path: str, patterns: Iterable[str]) -> bool:
    """Whether a pattern names the project-relative `path` or a folder above it."""
    return any(_compile(pattern).fullmatch(path) for pattern in patterns)


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    pattern = pattern.rstrip("/")
    anywhere = "" if "/" in pattern else "(?:.*/)?"
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", pattern.removeprefix("./").lstrip("/"))
    body = "".join(_WILDCARDS.get(part) or re.escape(part) for part in parts)
    return re.compile(f"{anywhere}{body}(?:/.*)?", re.DOTALL)
