"""Saved summaries: a folder for each branch, a file for each summary, and none of them in git."""

import os
import re
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from runtime import git, memory
from runtime.files import write_atomically
from runtime.memory import markdown

KEPT_PER_BRANCH = 30

_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


class Summary(NamedTuple):
    path: Path
    text: str
    age: str


def save(root: Path, text: str) -> Path:
    from runtime import secrets

    folder = _folder(root)
    # Written each time: the project's own .gitignore may have been edited.
    write_atomically(folder.parent / ".gitignore", b"*\n")
    seconds, fraction = divmod(time.time_ns() // 1000, 10**6)
    path = folder / f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime(seconds))}-{fraction:06}-{os.getpid()}.md"
    text = secrets.mask(text.replace("\0", "")).strip()
    write_atomically(path, f"{text}\n".encode(errors="replace"))
    for old in _oldest_first(folder)[:-KEPT_PER_BRANCH]:
        old.unlink(missing_ok=True)
    return path


def latest(root: Path) -> Summary | None:
    paths = _oldest_first(_folder(root))
    if not paths:
        return None
    path = paths[-1]
    return Summary(path, markdown.to_show(path).strip(), _age(time.time() - path.stat().st_mtime))


def from_client(raw: str) -> str:
    """The summariser's answer without its working notes and its tags."""
    _, _, answer = raw.partition("</analysis>") if raw.lstrip().startswith("<analysis>") else ("", "", raw)
    return (answer or raw).strip().removeprefix("<summary>").removesuffix("</summary>").strip()


def _folder(root: Path) -> Path:
    """In the main checkout, as git removes a worktree together with its ignored files."""
    name = git.branch(root)
    plain = re.sub(r"[^a-z\d.-]", "-", name.lower())[:60]
    if plain != name:
        plain += f"-{zlib.crc32(os.fsencode(name)):08x}"
    return git.main_checkout(root) / memory.SUMMARIES / plain


def _oldest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]*.md"))


def _age(seconds: float) -> str:
    from runtime.report import counted

    for unit, length in _UNITS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "less than a minute ago"
