"""Tells Liquibase changeset files from changelogs that list them."""

import re
from pathlib import PurePath

SUFFIXES = (".xml", ".yaml", ".yml", ".json", ".sql")

# Each format's opening, comment, changeset and inclusion.
_XML = (
    r"\A\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?databaseChangeLog\b",
    r"(?s)<!--.*?(?:-->|\Z)",
    r"<(?:\w+:)?changeSet\b",
    r"<(?:\w+:)?include(?:All)?\b",
)
_YAML = (
    r"""(?m)^["']?databaseChangeLog["']?[ \t]*:""",
    r"(?m)^[ \t]*#.*",
    r"""(?m)^[ \t-]*["']?changeSet["']?[ \t]*:""",
    r"""(?m)^[ \t-]*["']?include(?:All)?["']?[ \t]*:""",
)
_JSON = (r'"databaseChangeLog"\s*:\s*\[', r"\A", r'"changeSet"\s*:', r'"include(?:All)?"\s*:')
_SQL = (
    r"(?im)^[ \t]*--[ \t]*liquibase formatted",
    r"\A",
    r"(?im)^[ \t]*--[ \t]*changeset[ \t]",
    r"(?im)^[ \t]*--[ \t]*include(?:All)?[ \t]+(?:file|path):",
)
_FORMATS = dict(zip(SUFFIXES, (_XML, _YAML, _YAML, _JSON, _SQL), strict=True))
_REPEATABLE = r"""runOnChange["']?\s*[=:]\s*["']?true"""
_MASTER_NAME = r"(?i)(?:db|liquibase|change-?log|master|root|main|[._-])+"


def holds_changesets(name: str, text: str) -> bool:
    """Whether the file has changesets that run once, and includes no other file."""
    suffix = PurePath(name).suffix
    if suffix not in _FORMATS or not (
        "changeSet" in text or (suffix == ".sql" and "changeset" in text.lower())
    ):
        return False
    opening, comment, changeset, inclusion = _FORMATS[suffix]
    text = re.sub(comment, "", text)
    if not re.search(opening, text) or re.search(inclusion, text):
        return False
    return len(re.findall(changeset, text)) > len(re.findall(_REPEATABLE, text))


def is_named_as_master(name: str) -> bool:
    """Small projects keep their changesets in the master changelog, which must be able to grow."""
    return bool(re.fullmatch(_MASTER_NAME, PurePath(name).stem))


def only_grows(before: str, after: str) -> bool:
    """Whether every word of `before` is still there, in order."""
    remaining = iter(re.findall(r"\w+", after))
    return all(word in remaining for word in re.findall(r"\w+", before))
