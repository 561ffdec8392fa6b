"""Reads the config files of a project's tools."""

import configparser
import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import yaml

from runtime.files import text_or_nothing

STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
C_COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"

Leaves = Counter[tuple[str, ...]]


def syntax_of(name: str) -> str:
    suffix = Path(name).suffix.removeprefix(".")
    if suffix in ("ini", "cfg"):
        return "ini"
    return {"jsonc": "json", "json": "json", "toml": "toml", "yml": "yaml", "yaml": "yaml"}.get(suffix, "js")


def read(root: Path, name: str) -> object:
    return parse(name, text_or_nothing(root / name))


def parse(name: str, text: str) -> object:
    """None for what is broken. A script cannot be read, so all of its strings count as `ignores`."""
    text = text.removeprefix("\ufeff")
    try:
        match syntax_of(name):
            case "json":
                return json.loads(_without(r",(?=\s*[]}])", _without(C_COMMENT, text)))
            case "toml":
                return tomllib.loads(text)
            case "yaml":
                config = yaml.safe_load(text)
                leaves(config)  # an anchor that holds itself has no end
                return config
            case "ini":
                return _words_of_ini(text)
    except (ValueError, RecursionError, yaml.YAMLError, configparser.Error):
        return None
    return {"ignores": [quoted[1:-1] for quoted in re.findall(STRING, _without(C_COMMENT, text))]}


def _words_of_ini(text: str) -> dict[str, dict[str, list[str]]]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    return {name: {key: value.split() for key, value in parser.items(name)} for name in parser.sections()}


def leaves(value: object) -> Leaves:
    """Each plain value after the keys that lead to it. An empty list or table has none."""
    return Counter(_values(value, ()))


def lacking(config: object, key: list[str], entries: list[str]) -> list[str]:
    present = leaves(config)
    return [entry for entry in entries if (*key, entry) not in present]


def _values(value: object, key: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _values(inner, (*key, str(name)))
    elif isinstance(value, list):
        for inner in value:
            yield from _values(inner, key)
    else:
        yield (*key, str(value))


def _without(pattern: str, text: str) -> str:
    return re.sub(f"({STRING})|{pattern}", r"\1", text)
