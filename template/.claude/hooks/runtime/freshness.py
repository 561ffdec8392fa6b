"""Tells whether a file is still what it was."""

import os
import stat
import time
import zlib
from pathlib import Path

Stamp = tuple[int, ...]


def digest(text: str) -> int:
    content = text.encode("utf-8", "surrogatepass")
    return zlib.crc32(content) << 32 | zlib.adler32(content)


def stamp(path: Path | str) -> Stamp | None:
    """Size and times: while it is equal, so is the content. None for what is no regular file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    changed, now = status.st_ctime_ns, time.time_ns()
    tick = 20_000_000 if changed % 1_000_000_000 else 2_000_000_000
    # A second write within one tick of the file system's clock would leave the same times.
    return status.st_size, status.st_mtime_ns, changed, now if 0 <= now - changed < tick else 0
