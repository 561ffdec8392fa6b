"""The files that a model may see: none that is secret, ignored by git or behind a link."""

import json
import os
import re
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from runtime import git, globs, layout
from runtime.errors import HarnessError
from runtime.files import read_text
from scaffolder import claude_md
from scaffolder.claude_md.text import printable
from scaffolder.secret_files import is_secret, without_secret_settings

LONGEST_EXCERPT = 12_000  # characters of one file

_LARGEST_FILE = 500_000  # bytes
_LISTING = 40_000  # characters
_OURS = (".claude", layout.MEMORY, "/.copier-answers*")
_DEPENDENCIES = ("node_modules", ".venv", "venv", "__pycache__", ".gradle")
_KUBERNETES_SECRET = re.compile(r"(?m)^kind: *[\"']?Secret\b")


class Repository:
    def __init__(self, root: Path) -> None:
        self._root = root
        hidden = (*_OURS, *_denied_to_the_agent(root))
        real = os.path.realpath(root / claude_md.followed(root))
        instructions = os.path.relpath(real, root).replace(os.sep, "/")
        names = {
            name
            for name in _not_ignored(root) - {claude_md.NAME, instructions}
            if name.isprintable() and not is_secret(name) and not globs.matches(name, hidden)
        }
        # Files near the root, and outside dot folders, say most about a project.
        self.names = sorted(names, key=lambda name: (name.count("/") + name.startswith("."), name))
        self._allowed = names
        if not names:
            raise HarnessError(f"{root} has no file to fill from that is neither secret nor ignored by git.")

    def listing(self) -> list[str]:
        """As many names as fit, with a few of each folder before more of any."""
        seen: Counter[str] = Counter()
        ranks = {}
        for name in self.names:
            folder = name.rpartition("/")[0]
            seen[folder] += 1
            ranks[name] = bool(folder) and seen[folder] > 3 + 20 // name.count("/") ** 2
        names, room = [], _LISTING
        for name in sorted(self.names, key=ranks.__getitem__):
            room -= len(name)
            if room < 0:
                break
            names.append(name)
        return sorted(names)

    def excerpt(self, name: str) -> str:
        """How the file starts, with secret values masked. Empty if it may not or cannot be read."""
        path = self._root / name
        if name not in self._allowed or Path(os.path.realpath(path)) != path:
            return ""
        try:
            text = read_text(path) if path.is_file() and path.stat().st_size <= _LARGEST_FILE else ""
        except OSError:
            return ""
        if "\0" in text or _KUBERNETES_SECRET.search(text):
            return ""
        # Masked first: a secret that is cut in two is not recognised.
        return without_secret_settings(printable(text))[:LONGEST_EXCERPT]


def _not_ignored(root: Path) -> set[str]:
    if git.top_level(root):
        return _listed(root)
    # Only git reads .gitignore files as git does, so it gets an empty repository elsewhere.
    with tempfile.TemporaryDirectory() as empty:
        git.run(Path(empty), "init", "--quiet", "--bare")
        return _listed(root, f"--git-dir={empty}", "--work-tree=.")


def _listed(root: Path, *where: str) -> set[str]:
    listing = (*where, "ls-files", "-z", "--cached", "--exclude-standard")
    exclusions = [f"--exclude={name}" for name in _DEPENDENCIES]
    every = git.paths(root, *listing, "--others", *exclusions)
    committed_by_force = git.paths(root, *listing, "--ignored", *exclusions)
    names = set(every or ()) - set(committed_by_force or ())
    filters = git.run(
        root, *where, "check-attr", "-z", "--stdin", "filter", stdin=os.fsencode("\0".join(names))
    )
    if every is None or committed_by_force is None or filters is None:
        raise HarnessError(
            f"git cannot say which files are ignored, so none was read. Try `git status` in {root}."
        )
    # Filters such as git-crypt keep secrets decrypted in the working tree.
    fields = os.fsdecode(filters).split("\0")
    return names - {
        name for name, value in zip(fields[::3], fields[2::3], strict=False) if value != "unspecified"
    }


def _denied_to_the_agent(root: Path) -> list[str]:
    patterns = []
    for name in (layout.SETTINGS, layout.LOCAL_SETTINGS):
        try:
            with suppress(FileNotFoundError):
                rules = (
                    json.loads(read_text(root / name).strip() or "{}").get("permissions", {}).get("deny", [])
                )
                patterns += [found[1] for rule in rules if (found := re.fullmatch(r"Read\((.+)\)", rule))]
        except (ValueError, AttributeError, TypeError):
            raise HarnessError(
                f"{name} is not valid, so its rules on what may be read are unknown. Correct it."
            ) from None
    return [pattern.removeprefix("./").replace(f"/{root.as_posix()}/", "/") for pattern in patterns]
