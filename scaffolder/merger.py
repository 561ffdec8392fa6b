"""What every kind of shared file offers."""

from typing import Any, NamedTuple, Protocol

# Stored in the merge state, so it holds only JSON.
Record = dict[str, Any]


class Merged(NamedTuple):
    text: str
    record: Record
    conflicts: tuple[str, ...] = ()


class Merger(Protocol):
    """Both methods raise `HarnessError`, naming the line, for text that they cannot read."""

    def merge(self, text: str, record: Record | None, fragments: list[str]) -> Merged:
        """`text` with our part brought from what `record` says it was, if anything, to `fragments`."""

    def undo(self, text: str, record: Record) -> str:
        """`text` without our part: byte for byte what it was, but for their own later edits."""
