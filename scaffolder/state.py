"""What the harness put into a project and what was there before, so that it can be changed and taken out."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from runtime import layout
from runtime.errors import HarnessError
from runtime.files import read_text

FORMAT = 1


@dataclass
class State:
    # Files that Copier renders and updates, each with the digest of our version.
    files: dict[str, str] = field(default_factory=dict)
    # Files that were written once and are the team's from then on, with the digest they began with.
    seeded: dict[str, str] = field(default_factory=dict)
    # Files that hold entries of ours among theirs: what the file's merger needs to change or undo them.
    shared: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The outermost folders that installation made.
    folders: list[str] = field(default_factory=list)
    # Whether the project began as our starter, whose files are the team's and are not listed.
    starter: bool = False
    # Digests of the advice on their tools that was given and still applies.
    advised: list[str] = field(default_factory=list)

    @property
    def paths(self) -> set[str]:
        """Every file that may hold something of ours, but for the answers file."""
        return {*self.files, *self.seeded, *self.shared, layout.MERGE_STATE, layout.BASELINE, layout.CONFIG}

    def encode(self) -> bytes:
        by_name = {
            key: dict(sorted(value.items())) if isinstance(value, dict) else value
            for key, value in asdict(self).items()
        }
        return (json.dumps({"format": FORMAT, **by_name}, indent=2) + "\n").encode()


def load(root: Path) -> State | None:
    path = root / layout.MERGE_STATE
    if not path.exists():
        return None
    try:
        stored = json.loads(read_text(path))
        if stored.pop("format") > FORMAT:
            raise HarnessError(f"{layout.MERGE_STATE} was written by a newer harness. Upgrade scaffolder.")
        return State(**stored)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise HarnessError(f"{layout.MERGE_STATE} is damaged ({error}). Restore it from git.") from None


def required(root: Path) -> State:
    if not (found := load(root)):
        raise HarnessError(f"{layout.MERGE_STATE} is missing. Restore it from git.")
    return found


def digest(content: bytes) -> str:
    """The same for either kind of line end, which git may convert.

    Secret scanners take bare hex for a key, and spelling checkers take a short run of it for words.
    """
    return "sha256:" + hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]
