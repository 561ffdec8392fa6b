"""Reading and writing files the same way everywhere."""

import json
import os
from pathlib import Path
from typing import Any

LARGEST_TEXT = 1_000_000
NOT_UTF_8 = "is not UTF-8 text (UTF-16, perhaps). Save it as UTF-8."


def read_text(path: Path | str) -> str:
    with open(path, "rb", buffering=0) as file:
        return as_text(file.read())


def as_text(content: bytes) -> str:
    """Text to look at: no BOM, LF line ends, and a stray legacy byte does no harm."""
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def text_or_nothing(path: Path, largest: int = LARGEST_TEXT) -> str:
    """Empty for what is missing, unreadable, too large or no regular file."""
    try:
        return read_text(path) if os.path.isfile(path) and os.path.getsize(path) <= largest else ""
    except OSError:
        return ""


def read_verbatim(path: Path) -> str:
    """Text to edit: `write_verbatim` gives back every byte, BOM and line ends included."""
    return path.read_bytes().decode("utf-8", "surrogateescape")


def newline_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def write_verbatim(path: Path, text: str) -> None:
    write_atomically(path, text.encode("utf-8", "surrogateescape"))


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old content or the new. A symlink stays one, and the mode is kept."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            # Before the content, which others may have no right to read.
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(content)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def load_state(path: Path) -> dict[str, Any]:
    """The JSON object in a file. Empty if the file is missing or damaged."""
    try:
        state = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return state if isinstance(state, dict) else {}


def save_state(path: Path, state: dict[str, Any]) -> None:
    write_atomically(path, json.dumps(state).encode())
