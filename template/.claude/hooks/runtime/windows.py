"""Git Bash, which runs the agent's commands on Windows, has names of its own for places there."""

import os
import re


def native(word: str) -> str:
    """On Windows, `/c/Users` as `C:/Users` and `/tmp` as the user's temporary folder. Elsewhere, `word`."""
    if os.path.sep != "\\":
        return word
    if drive := re.match(r"(?:/cygdrive)?/([a-zA-Z])(?:/|$)", word):
        return f"{drive[1].upper()}:/{word[drive.end() :]}"
    if f"{word}/".startswith("/tmp/"):
        from tempfile import gettempdir

        return gettempdir() + word.removeprefix("/tmp")
    return word
