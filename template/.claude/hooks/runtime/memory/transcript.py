"""Reads the end of a session's transcript. Its format is Claude Code's own, so any line may be of no use."""

import json
import mmap
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_FARTHEST_BYTES = 8_000_000
_COUNTED = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def now() -> str:
    """In the form of a record's timestamp, which sorts as text."""
    seconds, milliseconds = divmod(time.time_ns() // 10**6, 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(seconds))}.{milliseconds:03}Z"


def tokens_in_use(path: str, compacted_at: str = "") -> int:
    """What the API reported for the latest request. 0 if there was none since the last compaction.

    The file lags behind the session, so it may not show the compaction at `compacted_at` yet.
    """
    for record, compacted_since in _newest_first(path, b'"assistant"'):
        if compacted_since or str(record.get("timestamp", compacted_at)) < compacted_at:
            break
        usage = record["message"].get("usage")
        counts = [usage.get(name) for name in _COUNTED] if isinstance(usage, dict) else []
        # The client notes an error as an answer that used nothing.
        if total := sum(count for count in counts if isinstance(count, int)):
            return total
    return 0


def conversation(path: str, characters: int) -> str:
    """The last things that the user and the agent said, without tool calls."""
    said = []
    for record, _ in _newest_first(path, b'"role"'):
        content = record["message"].get("content")
        blocks = content if isinstance(content, list) else [{"text": content}]
        text = "\n".join(
            str(block["text"]) for block in blocks if isinstance(block, dict) and block.get("text")
        )
        if text and not record.get("isMeta"):
            said.append(f"{record.get('type')}: {text}")
            characters -= len(text)
        if characters <= 0:
            break
    return "\n\n".join(reversed(said))


def _newest_first(path: str, word: bytes) -> Iterator[tuple[dict[str, Any], bool]]:
    """The main thread's messages whose line has `word`, each with whether a compaction followed."""
    with suppress(OSError, ValueError), open(path, "rb") as file, _mapped(file.fileno()) as data:
        end, farthest = len(data), max(0, len(data) - _FARTHEST_BYTES)
        while (found := data.rfind(word, farthest, end)) >= 0:
            start, stop = data.rfind(b"\n", 0, found) + 1, data.find(b"\n", found)
            if record := _message(data[start : stop if stop >= 0 else end]):
                yield record, data.find(b'"compact_boundary"', stop if stop >= 0 else end) >= 0
            end = start


def _mapped(descriptor: int) -> mmap.mmap:
    """Only the pages that are searched are read. Raises ValueError for an empty file."""
    return mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ)


def _message(line: bytes) -> dict[str, Any] | None:
    try:
        record = json.loads(line)
    except ValueError:
        return None  # it is still being written
    if not isinstance(record, dict) or record.get("type") not in ("user", "assistant"):
        return None
    return record if isinstance(record.get("message"), dict) and not record.get("isSidechain") else None
