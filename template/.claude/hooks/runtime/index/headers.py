"""What can be told about a source without parsing it: enough to know which file to parse for a name."""

import re
from typing import NamedTuple

from runtime.freshness import Stamp, digest
from runtime.source.facts import kotlin_file_class

_COMMENT = r"//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/"
_GAP = rf"(?:\s|{_COMMENT})"
_NAME = r"(?:[\w$]+|`[^`\n]+`)"
_PACKAGE = (
    rf"""(?s){_COMMENT}|"[^"\n]*"|\bimport\b|\bpackage{_GAP}++({_NAME}(?:{_GAP}*+\.{_GAP}*+{_NAME})*)"""
)
_KEYWORDS = {
    ".java": ("class", "interface", "enum", "record"),
    ".kt": ("class", "interface", "object", "typealias"),
}


class Header(NamedTuple):
    stamp: Stamp
    digest: int
    package: str
    names: tuple[str, ...]  # every top-level type, among other words
    managed: tuple[str, ...]  # if one is a repository, the simple names of what it may manage


def read(name: str, text: str, stamp: Stamp = ()) -> Header:
    stem, dot, suffix = name.rpartition("/")[2].rpartition(".")
    names = {stem}
    # One search a keyword is several times quicker than one for all.
    for keyword in _KEYWORDS[dot + suffix]:
        names.update(found.strip("`") for found in re.findall(rf"(?s){keyword}{_GAP}++({_NAME})", text))
    if suffix == "kt":
        names.add(kotlin_file_class(name))
        names.update(re.findall(r'JvmName\s*\([^"]*"([^"]+)"', text))
    return Header(stamp, digest(text), package_of(text), tuple(sorted(names)), _managed(names, text))


def _managed(names: set[str], text: str) -> tuple[str, ...]:
    found = {name.removesuffix("Repository") for name in names if name.endswith("Repository")}
    if found:
        found.update(re.findall(rf"(?s)<{_GAP}*+(?:\w+\.)*+([\w$]+)", text))
        found.update(re.findall(r"\.(\w++)\s+as\s", text))
    return tuple(sorted(found))


def package_of(text: str) -> str:
    for found in re.finditer(_PACKAGE, text):
        if found[1] or found[0] == "import":
            name = found[1] or ""
            return name if name.replace(".", "").isalnum() else re.sub(rf"(?s){_GAP}|`", "", name)
    return ""
