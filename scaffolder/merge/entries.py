"""Our entries in a JSON file of theirs."""

import json
from functools import reduce
from typing import Any

from runtime import json_text
from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8
from runtime.json_members import ABSENT
from scaffolder.merge.json_values import Merge, WrongKindError, combine
from scaffolder.merger import Merged, Record


class JsonEntries:
    def merge(self, text: str, record: Record | None, fragments: list[str]) -> Merged:
        entries: dict[str, Any] = reduce(combine, map(json.loads, fragments), {})
        record = dict(record or {"entries": {}, "had": [], "blanks": {}})
        if _is_blank(text):
            # A file that they deleted stays deleted.
            if record["entries"] or not entries:
                return Merged(text, record | {"entries": entries})
            record.setdefault("blank_file", text)
            text = "{}\n"
        merge, blanks = Merge(set(record["had"])), dict(record["blanks"])
        try:
            wanted = merge.value(_parse(text), record["entries"], entries)
        except WrongKindError as error:
            line = json_text.line_of(text, error.place)
            raise HarnessError(f"{error.place[-1]!r} at line {line} must be {error.needed}.") from None
        text = json_text.rewrite(text, {} if wanted is ABSENT else wanted, blanks)
        record |= {"entries": entries, "had": sorted(merge.had), "blanks": blanks}
        return Merged(text, record, tuple(merge.conflicts))

    def undo(self, text: str, record: Record) -> str:
        if _is_blank(text):
            return text
        text = self.merge(text, record, []).text
        original: str = record.get("blank_file", text)
        return text if _parse(text) else original


def _is_blank(text: str) -> bool:
    return not text.removeprefix("\ufeff").strip()


def _parse(text: str) -> dict[str, Any]:
    if "\0" in text:
        raise HarnessError(f"line 1 {NOT_UTF_8}")
    try:
        value = json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise HarnessError(f"invalid JSON at line {error.lineno}, column {error.colno}.") from None
    if not isinstance(value, dict):
        raise HarnessError("line 1 must open a JSON object.")
    return value
