"""The seven answers from a YAML or JSON file."""

import json
import re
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
            return json.loads(content, object_pairs_hook=_once_each, parse_int=str, parse_float=str)
        found = yaml.load(content, _TextLoader)
        for token in yaml.scan(content, _TextLoader):
            if loss := _loss_at(token):
                raise HarnessError(f"line {_line_of(token.start_mark)}: {loss}")
        return found
    except OSError as error:
        raise HarnessError(f"{error.strerror}.") from None
    except (UnicodeError, yaml.reader.ReaderError):
        raise HarnessError("it is not UTF-8 text, or has a control character. Save it as UTF-8.") from None
    except RecursionError:
        raise HarnessError("its brackets are nested too deeply.") from None
    except json.JSONDecodeError as error:
        raise HarnessError(f"invalid JSON at line {error.lineno}, column {error.colno}.") from None
    except yaml.MarkedYAMLError as error:
        is_tab = error.problem_mark and _text_after(error.problem_mark).startswith("\t")
        advice = "Use spaces in place of the tab." if is_tab else "Put quotes around an answer with symbols."
        raise HarnessError(f"invalid YAML at line {_line_of(error.problem_mark)}. {advice}") from None


def _loss_at(token: Any) -> str:
    """Where YAML is valid, and yet would drop a part of what was most likely meant as the answer."""
    if isinstance(token, yaml.TagToken | yaml.AnchorToken):
        return "YAML drops a word that starts with ! or &. Put quotes around the answer."
    if token.id == "[" and re.match(r" +(?:! +)?-\w ", _text_after(token.end_mark)):
        return "YAML reads a shell's [ ] as a list. Put quotes around the answer."
    style = getattr(token, "style", None)
    if style == '"' and re.search(r"[\0-\x08\x0b-\x1f]", token.value):
        return "between double quotes a backslash starts an escape. Use single quotes."
    # As in `Close bug #12`.
    if not style and token.id in ("<scalar>", ":", "-") and re.match(r" +#\S", _text_after(token.end_mark)):
        return "YAML drops all from the # on. Put quotes around the answer, or a space after a comment's #."
    return ""


def _line_of(mark: Any) -> int:
    return int(mark.line) + 1 if mark else 1


def _text_after(mark: Any) -> str:
    return str(mark.buffer[mark.pointer : mark.pointer + 100])


class _TextLoader(yaml.BaseLoader):
    """Reads `no` and `1.10` as the text that they are."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[object, object]:
        return _once_each([(str(key.value), self._value(value)) for key, value in node.value])

    def _value(self, node: Any) -> object:
        is_null = node.value in ("null", "~") and not node.style
        return None if is_null else self.construct_object(node)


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
    return ("\n" if key == "test" else "; ").join(filter(None, items))
