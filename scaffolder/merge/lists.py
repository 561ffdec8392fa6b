"""Our entries in a list in a tool's config, which may be JSON with comments, TOML, YAML or a script.

No parser here keeps a file's layout. So edits are proposed from the text, and one is made only if the file
then means just what it did, with our entries. If none is, the file stays as it is.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from runtime.files import newline_of
from scaffolder.archunit.edits import Edit
from scaffolder.detect.manifests import at, texts
from scaffolder.merge import list_edits
from scaffolder.merger import Merged, Record
from scaffolder.their_tools import settings
from scaffolder.their_tools.exclusions import Exclusion

_Leaves = Counter[tuple[str, ...]]


class ListEntries(NamedTuple):
    name: str

    def merge(self, text: str, record: Record | None, fragments: list[str]) -> Merged:
        record = record or {"wanted": [], "lists": [], "declined": []}
        wanted = [json.loads(fragment) for fragment in fragments]
        if wanted == record["wanted"] and record["lists"]:
            return Merged(text, record)
        declined = {*record["declined"]}
        for made in record["lists"]:
            declined |= {*made["entries"]} - {*texts(settings.parse(self.name, text), *made["key"])}
        text, lists = self.undo(text, record), []
        for key, entries, default in map(Exclusion._make, wanted):
            parsed = settings.parse(self.name, text)
            missing = [entry for entry in entries if entry not in {*declined, *texts(parsed, *key)}]
            if not missing or not isinstance(parsed, dict):
                continue
            default_now = default if at(parsed, *key) is None else []
            change = Counter((*key, entry) for entry in default_now + missing)
            proposals = list_edits.proposals(self.name, text, key, default_now + missing)
            if edit := self._first(text, proposals, self._leaves(text) + change):
                text = _applied(text, edit)
                texts_of_edit = {"added": edit.added, "removed": edit.removed.replace("\r\n", "\n")}
                lists.append({"key": key, "entries": missing, "default": default_now, **texts_of_edit})
        return Merged(text, {"wanted": wanted, "lists": lists, "declined": sorted(declined)})

    def undo(self, text: str, record: Record) -> str:
        for made in reversed(record["lists"]):
            ours = Counter((*made["key"], entry) for entry in made["default"] + made["entries"])
            if edit := self._first(text, _reversals(text, made), self._leaves(text) - ours):
                text = _applied(text, edit)
                continue
            # They have worked on the list since, so it stays, and with it what the tool had assumed.
            for entry in made["entries"]:
                expected = self._leaves(text) - Counter([(*made["key"], entry)])
                if edit := self._first(text, _removals(text, entry), expected):
                    text = _applied(text, edit)
        return text

    def _first(self, text: str, proposals: Iterable[Edit], expected: _Leaves) -> Edit | None:
        return next((edit for edit in proposals if self._leaves(_applied(text, edit)) == expected), None)

    def _leaves(self, text: str) -> _Leaves:
        return Counter(_values(settings.parse(self.name, text), ()))


def _values(value: object, key: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Each plain value after the keys that lead to it. An empty list or table has none."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _values(inner, (*key, str(name)))
    elif isinstance(value, list):
        for inner in value:
            yield from _values(inner, key)
    else:
        yield (*key, str(value))


def _applied(text: str, edit: Edit) -> str:
    added = edit.added.replace("\n", newline_of(text))
    return text[: edit.at] + added + text[edit.at + len(edit.removed) :]


def _reversals(text: str, made: Record) -> Iterator[Edit]:
    """As we wrote it, or else as a formatter has spaced it since."""
    words = made["added"].split()
    for pattern in (re.escape(made["added"]).replace("\\\n", r"\r?\n"), r"\s*".join(map(re.escape, words))):
        for found in re.finditer(pattern, text):
            yield Edit(found.start(), made["removed"], found[0])


def _removals(text: str, entry: str) -> Iterator[Edit]:
    quoted = rf"""(["']?){re.escape(entry)}\1"""
    for pattern in (rf"\s*{quoted},", rf",\s*{quoted}", rf"\s*(?:- )?{quoted}"):
        for found in re.finditer(pattern, text):
            yield Edit(found.start(), "", found[0])
