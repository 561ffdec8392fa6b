"""Reading and writing files the same way everywhere."""

import os
from pathlib import Path

LARGEST_TEXT = 1_000_000


def read_text(path: Path) -> str:
    """Text to look at: no BOM, LF line ends, and a stray legacy byte does no harm."""
    return path.read_text(encoding="utf-8-sig", errors="replace")


def text_or_nothing(path: Path, largest: int = LARGEST_TEXT) -> str:
    """Empty for what is missing, unreadable, too large or no regular file."""
    try:
        return read_text(path) if os.path.isfile(path) and os.path.getsize(path) <= largest else ""
    except OSError:
        return ""


def read_verbatim(path: Path) -> str:
    """Text to edit: `write_verbatim` gives back every byte, BOM and line ends included."""
    return path.read_bytes().decode("utf-8", "surrogateescape")


def write_verbatim(path: Path, text: str) -> None:
    write_atomically(path, text.encode("utf-8", "surrogateescape"))


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old content or the new. A symlink stays one, and the mode is kept."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
