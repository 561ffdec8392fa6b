"""Reads the config files of a project's tools."""

import configparser
import json
import re
import tomllib
from pathlib import Path

import yaml

from runtime.files import text_or_nothing

STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
C_COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"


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
                return yaml.safe_load(text)
            case "ini":
                return _words_of_ini(text)
    except (ValueError, RecursionError, yaml.YAMLError, configparser.Error):
        return None
    return {"ignores": [quoted[1:-1] for quoted in re.findall(STRING, _without(C_COMMENT, text))]}


def _words_of_ini(text: str) -> dict[str, dict[str, list[str]]]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    return {name: {key: value.split() for key, value in parser.items(name)} for name in parser.sections()}


def _without(pattern: str, text: str) -> str:
    return re.sub(f"({STRING})|{pattern}", r"\1", text)
