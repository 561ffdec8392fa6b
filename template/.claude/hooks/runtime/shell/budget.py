"""The limits on reading one command line, and the looks at the disk that count against them."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

LARGEST_COMMAND = 200_000
MOST_STEPS = 5_000
MOST_WORDS = 5_000
MOST_ENTRIES = 20_000
DEEPEST = 40

# Nothing in these is protected, and they hold most of a project's files.
_DISPOSABLE = frozenset(
    {
        ".git",
        ".gradle",
        ".idea",
        ".next",
        ".venv",
        "__pycache__",
        "build",
        "dist",
        "node_modules",
        "target",
        "venv",
    }
)

_CHANGES_FILES = re.compile(
    r"""
      \b(?: rm | unlink | shred | rimraf | trash | truncate | chmod )\b
    | \b(?: cp | mv | ln | rsync | tee | sponge | dd | sd | sqlfluff | sql-formatter )\b
    | \b\w+-item\b | -delete
    | \b(?: g?sed | perl | ruby | g?awk | yq )\b [^|\n]{0,300}? \s--?\w{0,3}i    # -i, -pi, --in-place
    | > (?! [&>] | [ ]?/dev/ | [ ]?/tmp/ )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def _is_disposable(path: str) -> bool:
    """Among sources, `build` and `target` are package names."""
    return os.path.basename(path) in _DISPOSABLE and not re.search(r"src.(?:main|test).(?:java|kotlin)", path)


class Budget:
    def __init__(self, text: str) -> None:
        self._text = text
        self.unchecked: dict[str, None] = {}  # what a limit kept from being checked
        self._steps = self._entries = 0

    @cached_property
    def files_matter(self) -> bool:
        """A line that only reads is not worth a walk of the project, nor a word about files left out."""
        return bool(_CHANGES_FILES.search(self._text))

    def skip(self, what: str) -> None:
        self.unchecked[what] = None

    def step(self, count: int = 1) -> bool:
        self._steps += count
        if self._steps > MOST_STEPS:
            self.skip(f"what follows its first {MOST_STEPS:,} steps")
        return self._steps <= MOST_STEPS

    def entries(self, folder: str | Path) -> list[os.DirEntry[str]]:
        found = []
        self._entries += 1
        try:
            with os.scandir(folder) as listing:
                for entry in listing:
                    self._entries += 1
                    if self._entries > MOST_ENTRIES:
                        if self.files_matter:
                            self.skip(f"the files that it reaches beyond the first {MOST_ENTRIES:,}")
                        break
                    found.append(entry)
        except (OSError, ValueError):
            return []
        return sorted(found, key=lambda entry: entry.name)

    def below(self, folder: Path, deepest: int = 100) -> Iterator[tuple[str, bool]]:
        """Each name under a folder, and whether it is a folder. Skips build output and other checkouts."""
        pending = [("", 1)] if deepest > 0 and not _is_disposable(str(folder)) else []
        while pending:
            prefix, depth = pending.pop()
            entries = self.entries(os.path.join(folder, prefix))
            if prefix and any(entry.name == ".git" for entry in entries):
                continue
            for entry in entries:
                is_folder = entry.is_dir(follow_symlinks=False)
                yield prefix + entry.name, is_folder
                if is_folder and depth < deepest and not _is_disposable(entry.path):
                    pending.append((f"{prefix}{entry.name}/", depth + 1))
