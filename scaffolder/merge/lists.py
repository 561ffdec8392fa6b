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
from scaffolder.merge import list_edits
from scaffolder.merger import Merged, Record
from scaffolder.their_tools import settings
from scaffolder.their_tools.exclusions import Exclusion


class ListEntries(NamedTuple):
    name: str

    def merge(self, text: str, record: Record | None, fragments: list[str]) -> Merged:
        record = record or {"wanted": [], "lists": [], "declined": []}
        wanted = [json.loads(fragment) for fragment in fragments]
        # A broken config cannot tell which of our entries it still has.
        if (wanted == record["wanted"] and record["lists"]) or not self._is_readable(text):
            return Merged(text, record)
        declined = {*record["declined"]}
        for made in record["lists"]:
            declined.update(self._lacking(text, made["key"], made["entries"]))
        text, lists = self.undo(text, record), []
        for key, entries, off in map(Exclusion._make, wanted):
            if not (
                missing := [entry for entry in self._lacking(text, key, entries) if entry not in declined]
            ):
                continue
            ours = Exclusion(key, missing, off)
            proposals = list_edits.proposals(self.name, text, ours)
            if edit := self._first(text, proposals, self._leaves(text) + _leaves_of(ours)):
                text = _applied(text, edit)
                texts_of_edit = {"added": edit.added, "removed": edit.removed.replace("\r\n", "\n")}
                lists.append(ours._asdict() | texts_of_edit)
        return Merged(text, {"wanted": wanted, "lists": lists, "declined": sorted(declined)})

    def undo(self, text: str, record: Record) -> str:
        for made in reversed(record["lists"]):
            ours = _leaves_of(Exclusion(made["key"], made["entries"], made["off"]))
            if edit := self._first(text, _reversals(text, made), self._leaves(text) - ours):
                text = _applied(text, edit)
                continue
            # They have worked on the list since, so it stays. So does a comment that names an entry.
            for entry in made["entries"]:
                present = self._leaves(text)
                expected = present - Counter([(*made["key"], entry)])
                if expected != present and (edit := self._first(text, _removals(text, entry), expected)):
                    text = _applied(text, edit)
        return text

    def _is_readable(self, text: str) -> bool:
        return isinstance(settings.parse(self.name, text), dict)

    def _lacking(self, text: str, key: list[str], entries: list[str]) -> list[str]:
        return settings.lacking(settings.parse(self.name, text), key, entries)

    def _first(self, text: str, proposals: Iterable[Edit], expected: settings.Leaves) -> Edit | None:
        return next((edit for edit in proposals if self._leaves(_applied(text, edit)) == expected), None)

    def _leaves(self, text: str) -> settings.Leaves:
        return settings.leaves(settings.parse(self.name, text))


def _leaves_of(ours: Exclusion) -> settings.Leaves:
    switches = ((*ours.key[:-1], part, "enabled", "False") for part in ours.off)
    return Counter([*((*ours.key, entry) for entry in ours.entries), *switches])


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
