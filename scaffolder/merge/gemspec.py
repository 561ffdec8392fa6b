"""Our part of the `git ls-files` with which a gemspec lists what to publish."""

import re

from scaffolder.merger import Merged, Record

_EVERY_FILE = r"(?m)^[^#\n]*(?:`|%w\[)git ls-files(?: -z)?(?=[`\]])"


class GemspecFiles:
    """The edit is made once, so that it stays away if they take it out."""

    def merge(self, text: str, record: Record | None, fragments: list[str]) -> Merged:
        if record:
            return Merged(text, record)
        added = f" {' '.join(fragments)}"
        text, count = re.subn(_EVERY_FILE, lambda listing: listing[0] + added, text)
        return Merged(text, {"added": added, "count": count})

    def undo(self, text: str, record: Record) -> str:
        return text.replace(record["added"], "", record["count"])
