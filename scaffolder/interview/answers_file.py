"""The seven answers from a YAML or JSON file."""

import json
from pathlib import Path
from typing import Any

import yaml

from runtime.config.schema import unknown
from runtime.errors import HarnessError
from scaffolder.interview.topics import LONGEST_ANSWER, TOPICS

_LARGEST = 100_000  # bytes


def load(path: Path) -> dict[str, str]:
    try:
        found = _parse(path)
        if not isinstance(found, dict):
            raise HarnessError(f"it needs lines such as `purpose: ...`. The keys are {', '.join(TOPICS)}.")
        return {key: _answer(key, value) for key, value in found.items()}
    except HarnessError as error:
        raise HarnessError(f"cannot take answers from {path}: {error}") from None


def _parse(path: Path) -> object:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST + 1)
        if len(content) > _LARGEST:
            raise HarnessError(f"it is larger than {_LARGEST // 1000} KB.")
        if path.suffix.lower() == ".json":
            return json.loads(content, object_pairs_hook=_once_each)
        return yaml.load(content, _TextLoader)
    except OSError as error:
        raise HarnessError(f"{error.strerror}.") from None
    except (UnicodeError, yaml.reader.ReaderError):
        raise HarnessError("it is not UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise HarnessError(f"invalid JSON at line {error.lineno}, column {error.colno}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise HarnessError(
            f"invalid YAML at line {line}. Put quotes around an answer with symbols."
        ) from None


class _TextLoader(yaml.BaseLoader):
    """Reads `no` and `1.10` as the text that they are."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[object, object]:
        return _once_each([(str(key.value), self.construct_object(value)) for key, value in node.value])


def _once_each(pairs: list[tuple[str, object]]) -> dict[object, object]:
    found: dict[object, object] = {}
    for key, value in pairs:
        if key in found:
            raise HarnessError(f"{key} is there twice. Give several answers as one list.")
        found[key] = value
    return found


def _answer(key: str, value: Any) -> str:
    if key not in TOPICS:
        raise HarnessError(unknown("key", key, TOPICS))
    items = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise HarnessError(f"{key} must be text or a list of texts. Put quotes around it.")
    if sum(map(len, items)) > LONGEST_ANSWER:
        raise HarnessError(f"{key} is longer than {LONGEST_ANSWER:,} characters.")
    return ("\n" if key == "test" else "; ").join(items)
