"""Parsing manifests. One that is broken reads as empty and leaves a note.

A note gives the line number and never the line, which may hold a password.
"""

import json
import re
import tomllib
from typing import Any

from scaffolder.detect.tree import Tree

Table = dict[str, Any]


def read_json(tree: Tree, path: str) -> Table:
    try:
        return table(json.loads(tree.text(path) or "{}"))
    except (ValueError, RecursionError) as error:
        return invalid(tree, path, "JSON", getattr(error, "lineno", None))


def read_toml(tree: Tree, path: str) -> Table:
    try:
        return tomllib.loads(tree.text(path))
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        return invalid(tree, path, "TOML", int(line[1]) if line else None)


def read_yaml(tree: Tree, path: str) -> list[Table]:
    """The file's documents, in which every value is text."""
    # Maven and Gradle fill in `@name@` while building; until then it is not valid YAML.
    content = re.sub(r"@[\w.-]+@", "_", tree.text(path))
    if not content:
        return []
    import yaml

    try:
        return [table(document) for document in yaml.load_all(content, yaml.BaseLoader)]
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        return [invalid(tree, path, "YAML", mark.line + 1 if mark else None)]


def read_ini(tree: Tree, path: str) -> Table:
    if not (content := tree.text(path)):
        return {}
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_string(content)
    except (configparser.Error, AttributeError) as error:  # the latter: an indented line after a bare key
        return invalid(tree, path, "INI", getattr(error, "lineno", None))
    return {name: dict(parser[name]) for name in parser.sections()}


def read_properties(tree: Tree, path: str) -> dict[str, str]:
    content = re.sub(r"\\\n[ \t]*", "", tree.text(path))
    entries = re.findall(r"^[ \t]*([^\s#!=:][^\s=:]*)[ \t]*[=: \t](.*)", content, re.MULTILINE)
    return {key: value.strip().replace("\\:", ":") for key, value in entries}


def invalid(tree: Tree, path: str, language: str, line: int | None) -> Table:
    tree.note(path, f"invalid {language}" + (f" at line {line}" if line else ""))
    return {}


def at(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def table(value: object, *keys: str) -> Table:
    """The table under these keys. Like `text` and `texts`, empty if anything else is there."""
    found = at(value, *keys)
    return found if isinstance(found, dict) else {}


def text(value: object, *keys: str) -> str:
    found = at(value, *keys)
    return found if isinstance(found, str) else ""


def texts(value: object, *keys: str) -> list[str]:
    found = at(value, *keys)
    return [item for item in found if isinstance(item, str)] if isinstance(found, list) else []


def version_in(requirement: str) -> str:
    """`18.2.0` for `^18.2.0`, and `3.11+` for `>=3.11,<4`. Empty for a URL, a tag or an upper bound."""
    found = re.match(r"\s*(>=|[=^~]*)\s*v?(\d+(?:\.\d+)*(?:[-.][A-Za-z][\w.]*)?)", requirement)
    return found[2].removesuffix(".x") + ("+" if found[1] == ">=" else "") if found else ""
