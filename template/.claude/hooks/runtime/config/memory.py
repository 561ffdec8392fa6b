"""Settings of what the agent is told and what it keeps from one session to the next."""

from typing import NamedTuple


class Memory(NamedTuple):
    compact_at: int = 60  # percent of the context window; 0 leaves compaction to Claude Code
    ask_first: tuple[str, ...] = ("payments", "security", "public APIs", "deletion of data")
    memo: bool = False

    def problem(self) -> str:
        # Much lower, and a session's fixed prompt alone would start the next compaction.
        if self.compact_at and not 20 <= self.compact_at <= 100:
            return "compact_at must be a percentage from 20 to 100, or 0 for off."
        return ""
