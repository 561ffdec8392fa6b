"""Cached values. One that is damaged, half written or made by other code is simply not there."""

import os
import pickle
import time
import zlib
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from runtime import catalogue
from runtime.freshness import digest, stamp

_KEPT_DAYS = 30


def load(path: Path | str, key: object) -> Any:
    """What was saved under an equal key, or None."""
    try:
        with open(path, "rb", buffering=0) as file:
            expected, content = file.read(4), file.read()
    except OSError:
        return None
    return pickle.loads(content) if content and expected == _seal(key, content) else None


def save(path: Path | str, key: object, value: object) -> None:
    content = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    with suppress(OSError):
        if not os.path.isdir(folder := os.path.dirname(path)):
            os.makedirs(folder, exist_ok=True)
        # Emptying a file first would make some file systems flush it to the disk.
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags & ~os.O_TRUNC, 0o600)) as file:
            file.write(_seal(key, content) + content)
            file.truncate()


def listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def keep_only(folder: str, names: Collection[str]) -> None:
    for name in listing(folder):
        if name not in names:
            with suppress(OSError):
                os.unlink(f"{folder}/{name}")


def is_long_unused(path: str) -> bool:
    """Whether the value was last saved so long ago."""
    saved = stamp(path)
    return saved is not None and time.time_ns() - saved[1] > _KEPT_DAYS * 24 * 3600 * 10**9


def _seal(key: object, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(ascii(key).encode())).to_bytes(4)


@cache
def code_version(*parts: str) -> int:
    """Changes when these files or folders of the runtime do. A worker never outlives its code."""
    paths = (path for part in parts for path in catalogue.code_paths(part))
    return digest(ascii([stamp(path) for path in sorted(paths)]))
