"""An unfinished interview, saved outside the project after every answer."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from runtime.errors import HarnessError
from runtime.files import read_text, write_atomically
from scaffolder.interview.transcript import Transcript

FORMAT = 1


class Draft:
    def __init__(self, path: Path | None) -> None:
        """Without a path, nothing is saved."""
        self.path = path

    def load(self) -> Transcript:
        if not (self.path and self.path.exists()):
            return Transcript()
        try:
            stored = json.loads(read_text(self.path))
            if stored.pop("format") > FORMAT:
                raise HarnessError(f"{self.path} was saved by a newer scaffolder. Upgrade, or delete it.")
            return Transcript.from_json(stored)
        except (ValueError, KeyError, TypeError, AttributeError):
            aside = self.path.replace(self.path.with_suffix(".damaged"))
            print(f"warning: the saved interview cannot be read. It is now {aside}.", file=sys.stderr)
            return Transcript()

    def save(self, transcript: Transcript) -> None:
        if not self.path:
            return
        content = json.dumps({"format": FORMAT, **asdict(transcript)})
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self.path, content.encode())
        except OSError as error:
            print(f"warning: answers are no longer saved as you go: {error}.", file=sys.stderr)
            self.path = None

    def discard(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)
