"""A project's CLAUDE.md, as `interview` and `fill` read and change it."""

from pathlib import Path

from runtime import git, layout
from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8, read_verbatim, text_or_nothing
from scaffolder.changes import check_writable

NAME = "CLAUDE.md"
LARGEST = 200_000  # bytes


def project_root(directory: str) -> Path:
    """The nearest folder of the checkout with a harness or a CLAUDE.md, or else `directory` itself."""
    start = Path(directory).resolve()
    if not start.is_dir():
        raise HarnessError(f"{directory} is not a folder. Name the project's root folder.")
    top = git.top_level(start)
    for folder in (start, *start.parents):
        in_checkout = folder.is_relative_to(top or start)
        if (in_checkout and (folder / NAME).exists()) or (folder / layout.LAUNCHER).is_file():
            return folder
        if folder == top:
            break
    return start


def followed(root: Path, path: str = NAME) -> str:
    """Without symbolic links, as is usual on Windows, git checks one out as a file that holds its target."""
    target = text_or_nothing(root / path, largest=20).removeprefix("./")
    return target if {path, target} == {NAME, "AGENTS.md"} else path


def read(root: Path) -> str:
    """Every byte of it, or nothing if there is none. Raises if it could not be written back."""
    check_writable(root, [followed(root)])
    path = root / followed(root)
    if not path.exists():
        return ""
    if path.stat().st_size > LARGEST:
        raise HarnessError(f"{NAME} is larger than {LARGEST // 1000} KB. Move some of it to other files.")
    text = read_verbatim(path)
    if "\0" in text:
        raise HarnessError(f"{NAME} {NOT_UTF_8}")
    return text


def check_unchanged(root: Path, text: str) -> None:
    if read(root) != text:
        raise HarnessError(f"{NAME} was changed meanwhile, so nothing was written. Run the command again.")
