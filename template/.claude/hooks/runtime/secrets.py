"""Recognises credentials in text, and masks them.

Each pattern starts at a fixed word and repeats possessively or within a bound, so the time is linear.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

MASK = "[secret]"


class Secret(NamedTuple):
    start: int
    end: int
    kind: str  # fit to follow "contains": "a GitHub token"


def find(text: str) -> list[Secret]:
    """In order of place, and none overlaps another."""
    secrets: list[Secret] = []
    for secret in sorted(_candidates(text), key=lambda secret: secret.start):
        if secrets and secret.start < secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=max(secret.end, secrets[-1].end))
        else:
            secrets.append(secret)
    return secrets


def mask(text: str) -> str:
    pieces, done = [], 0
    for secret in find(text):
        pieces += [text[done : secret.start], MASK]
        done = secret.end
    return "".join(pieces) + text[done:]


def added(before: str, after: str) -> list[Secret]:
    """The secrets of `after` that `before` did not hold already."""
    return [secret for secret in find(after) if after[secret.start : secret.end] not in before]


_PLACEHOLDER = (
    r"(?i)^[$%<{\[(*~/@]|^\.\.?/|^#\{|\$[{(]|\{\{|\.\.\.|…|xxxx|\*\*\*|example|placeholder|redacted"
    r"|^(?:your|my|some|dummy|fake|change|replace)[-_]|^change(?:me|it)$"
    r"|^(?:true|false|null|none|nil|undefined|required|string|pass|passw(?:or)?d|pwd?|secret|token)$"
)
# What code or a manual has in a value's place: a call, a path, a link, a field, a constant, an algorithm.
_REFERENCE = (
    r"[A-Za-z_][\w.]*+[(\[]|[a-z]++://|[\w./-]+\.(?:[a-z]{2,10}|p12)(?::\d+)?$"
    r"|(?:[A-Za-z_]{1,30}\d{0,2}\.)++[A-Za-z_]++$|[A-Z][A-Z\d]*+(?:_[A-Z\d]++)++$"
    r"|(?i:argon|pbkdf|sha|md|aes|base|utf|rsa|[her]s|oauth|ed)-?\d{1,5}(?:[A-Za-z-]{1,12}\d{0,3})?$"
    r"|(?:[A-Za-z]{1,10}\d{0,2}[-_/]){2,}+[A-Za-z]{0,10}\d{0,2}$|\d{1,4}-?[a-z]{1,10}$"
)


def _is_literal(match: re.Match[str]) -> bool:
    return not re.search(_PLACEHOLDER, match["value"])


def _is_generated(match: re.Match[str]) -> bool:
    """A long name that happens to start like a token has neither a digit nor a capital."""
    value = match["value"]
    return not re.search(r"(?i)xxxxx|example", value) and bool(re.search(r"[\dA-Z]", value[4:]))


def _is_opaque(match: re.Match[str]) -> bool:
    value = match["value"]
    mixed = re.search(r"\d", value) and re.search(r"[A-Za-z]", value)
    return bool(mixed) and _is_literal(match) and not re.match(_REFERENCE, value)


def _is_assigned(match: re.Match[str]) -> bool:
    """A word after `=`, or in quotes, is a value. A bare one after `:` may be prose or a type."""
    name, value = match["name"], match["value"]
    is_password = any(word in name.lower() for word in ("pass", "pwd"))
    if _is_opaque(match):
        return len(value) >= (6 if is_password else 16 if name.lower() == "token" else 8)
    as_setting = match["sign"] == "=" and (name.isupper() or match.string[match.start() - 1] in "-.&?;")
    return (
        bool(as_setting or (match["quote"] and " " not in value))
        and len(value) >= (4 if is_password else 16)
        and _is_literal(match)
        and not re.match(_REFERENCE, value)
    )


class _Shape(NamedTuple):
    kind: str
    hints: str  # lower-case words, one of which the text must hold: most patterns are never compiled
    pattern: str
    accepts: Callable[[re.Match[str]], bool]


def _token(kind: str, prefixes: str, rest: str) -> _Shape:
    starts = "|".join(map(re.escape, prefixes.split()))
    return _Shape(kind, prefixes.lower(), rf"(?<![\w-])(?P<value>(?:{starts}){rest})", _is_generated)


_NAME = (
    r"(?P<name>(?i:pass(?:word|wd|phrase)|(?<=_)(?:pass|pwd)|(?<=;)pwd|secret(?:[_-]?key(?:_base)?)?|token"
    r"|(?:api|access|account|private|signing|encryption|master)[_-]?key))"
)
_NAME_HINTS = "pass pwd secret token key"
_VALUE = r"""(?P<quote>\\?["'`])?(?P<value>(?(quote)[^"'`\\\n]{1,4096}+|[^\s"'`,;&\\)<]{1,4096}(?<!\.)))"""
_KEY_GAP = r"""(?:[\s"'>]|\\[nr])*+"""
_SHAPES = (
    _Shape(
        "a private key",
        "-----begin",
        rf"(?P<value>-----BEGIN [A-Z ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----"
        rf"(?:{_KEY_GAP}(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{{1,100}}+){{0,4}}+"
        rf"(?:{_KEY_GAP}[A-Za-z\d+/=]{{20,}}+)++(?:(?:{_KEY_GAP}[A-Za-z\d+/=]++){{0,2}}+"
        rf"{_KEY_GAP}-----END [A-Z ]{{1,40}}-----)?)",
        bool,
    ),
    _token("an AWS access key", "AKIA ASIA", r"[A-Z\d]{16}\b"),
    _token("a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", r"\w{30,}+"),
    _token("a GitLab token", "glpat- gldt- glrt-", r"[\w.-]{20,}(?<!\.)"),
    _token("an API key", "sk-", r"(?=[\w-]{0,40}?[A-Za-z\d]{16})[\w-]{20,}+"),
    _token("a Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", r"[A-Za-z\d]{16,}+"),
    _token("a Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xapp-", r"\d[\w-]{16,}+"),
    _token("a Google credential", "AIza GOCSPX- ya29.", r"[\w-]{28,}+"),
    _token("an access token", "npm_ hf_ gsk_ dop_v1_ shpat_ sqp_ squ_ lin_api_", r"[A-Za-z\d]{30,}+"),
    _token("an access token", "pypi-AgE dckr_pat_ hvs. ATATT AGE-SECRET-KEY-", r"[\w=-]{24,}+"),
    _token("a SendGrid key", "SG.", r"[\w-]{20,}+\.[\w-]{30,}+"),
    _token("a JSON web token", "eyJ", r"[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]{16,}+"),
    _Shape(
        "a webhook address",
        "hooks.slack.com /api/webhooks/",
        r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<value>[\w/-]{30,}+)",
        _is_generated,
    ),
    _Shape("a password in a URL", "://", r"://[^\s:/@]{0,100}+:(?P<value>[^\s/\"'`]{1,256})@\w", _is_literal),
    _Shape(
        "a credential in a header",
        "bearer authorization",
        r"(?i:\bbearer|authorization[\"']?: ?[\"']?(?:basic|token)) (?P<value>[\w.~+/-]{12,4096}+=*+)",
        lambda match: _is_opaque(match) or match["value"].endswith("="),
    ),
    _Shape(
        "a password in a command",
        "curl mysql maria sshpass login redis-cli",
        r"\b(?:curl\b[^\n|;]{0,300}? (?:-u ?|--user[ =])[\"']?[^\s:]{1,100}+:"
        r"|(?:mysql|mariadb)\w{0,8}\b[^\n|;]{0,300}? -p[\"']?|sshpass -p ?[\"']?"
        r"|(?:docker|podman) login\b[^\n|;]{0,300}? -p [\"']?|redis-cli\b[^\n|;]{0,300}? -a [\"']?)"
        r"(?P<value>[^\s\"'`]{1,256}+)",
        _is_literal,
    ),
    _Shape(
        "a password or key",
        _NAME_HINTS,
        rf"""{_NAME}(?:\\?["'`*]){{0,2}}+(?P<sign>[ \t]{{0,20}}+(?::=|=>|[:=])[ \t]{{0,20}}+){_VALUE}""",
        _is_assigned,
    ),
    _Shape(
        "a password or key",
        _NAME_HINTS,
        rf"(?:--(?:[a-z]{{1,20}}-){{0,2}}|<|\b(?=\w{{1,20}} is )){_NAME}(?: is |[ >])(?=[^\s-]\S{{5}})"
        + _VALUE,
        _is_opaque,
    ),
)


def _candidates(text: str) -> Iterator[Secret]:
    lowered = text.lower()
    for shape in _SHAPES:
        if any(hint in lowered for hint in shape.hints.split()):
            for match in re.finditer(shape.pattern, text):
                if shape.accepts(match):
                    yield Secret(*match.span("value"), shape.kind)
