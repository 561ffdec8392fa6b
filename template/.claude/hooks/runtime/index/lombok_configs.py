"""Reads `lombok.config` files: each applies to all below its folder, and the nearest wins."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from runtime.files import text_or_nothing
from runtime.scope import LOMBOK_CONFIG
from runtime.source.facts import LombokDefaults

_FLAGS = {
    "lombok.accessors.fluent": "fluent",
    "lombok.fielddefaults.defaultfinal": "final",
    "lombok.fielddefaults.defaultprivate": "private",
}
_LINE = r"(?m)^[ \t]*(?:(clear|import)[ \t]+(\S.*?)|([\w.]+)[ \t]*([-+]?=)[ \t]*(.*?))[ \t]*$"

_Instruction = tuple[str, str, str]  # key, operator, value


class LombokConfigs:
    """Reads each file once, so make one for each run."""

    def __init__(self, root: str, texts: Mapping[str, str | None] = {}) -> None:
        """`texts` stand in for what some of the project's files hold now."""
        self._root = root.replace(os.sep, "/")
        self._texts = {f"{self._root}/{name}": text or "" for name, text in texts.items()}
        self._folders: dict[str, LombokDefaults] = {}

    def of(self, name: str) -> LombokDefaults:
        return self._in(f"{self._root}/{name}".rpartition("/")[0])

    def _in(self, folder: str) -> LombokDefaults:
        if (defaults := self._folders.get(folder)) is None:
            path = f"{folder}/{LOMBOK_CONFIG}"
            found = list(self._read(path, set())) if path in self._texts or os.access(path, os.F_OK) else []
            is_top = "/" not in folder or ("config.stopbubbling", "=", "true") in found
            defaults = LombokDefaults() if is_top else self._in(folder.rpartition("/")[0])
            for instruction in found:
                defaults = _applied(defaults, *instruction)
            self._folders[folder] = defaults
        return defaults

    def _read(self, path: str, seen: set[str]) -> Iterator[_Instruction]:
        seen.add(os.path.realpath(path))
        text = self._texts[path] if path in self._texts else text_or_nothing(Path(path))
        for word, subject, key, operator, value in re.findall(_LINE, text):
            if word == "import":
                imported = os.path.join(os.path.dirname(path), subject)
                yield from () if os.path.realpath(imported) in seen else self._read(imported, seen)
            else:
                is_flag = value.lower() in ("true", "false")
                yield (key or subject).lower(), operator or word, value.lower() if is_flag else value


def _applied(defaults: LombokDefaults, key: str, operator: str, value: str) -> LombokDefaults:
    if key in _FLAGS:
        return LombokDefaults(**{**defaults._asdict(), _FLAGS[key]: value == "true"})
    if key == "lombok.accessors.prefix":
        kept = () if operator == "clear" else tuple(each for each in defaults.prefixes if each != value)
        return defaults._replace(prefixes=(*kept, value) if operator == "+=" else kept)
    return defaults
