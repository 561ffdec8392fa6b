"""Files that are theirs and hold something of ours. They are merged, never rendered.

A feature adds to one with a Jinja file of its own in the matching folder of `scaffolder/fragments/`.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from runtime import layout
from runtime.errors import HarnessError
from runtime.files import read_verbatim, text_or_nothing
from scaffolder import rendering, their_tools
from scaffolder.answers import Answers
from scaffolder.archunit import edits
from scaffolder.changes import Change, check_writable
from scaffolder.merge.block import Block
from scaffolder.merge.entries import JsonEntries
from scaffolder.merge.pre_commit import PreCommitExclude
from scaffolder.merger import Merger, Record

Files = dict[str, tuple[str, Merger]]

MARKDOWN = Block("<!-- %s -->", "\n\n")
_PATTERNS = Block("# %s", "\n", union=True)

# For each file, its folder of fragments and its merger.
SHARED: Files = {
    "CLAUDE.md": ("claude-md", MARKDOWN),
    "AGENTS.md": ("agents-md", MARKDOWN),
    ".gitignore": ("gitignore", _PATTERNS),
    ".gitattributes": ("gitattributes", _PATTERNS),
    ".mcp.json": ("mcp", JsonEntries()),
    layout.SETTINGS: ("settings", JsonEntries()),
    # These keep the project's own tools off our files, and have fragments only where the tool is used.
    ".prettierignore": ("prettierignore", _PATTERNS),
    ".markdownlintignore": ("markdownlintignore", _PATTERNS),
    their_tools.CONFIGS_OF_OURS["markdownlint-cli2"]: ("markdownlint-cli2", _PATTERNS),
    f"{layout.MEMORY}/.markdownlint-cli2.yaml": ("markdownlint-cli2-memory", _PATTERNS),
    their_tools.CONFIGS_OF_OURS["biome"]: ("biome", JsonEntries()),
    their_tools.CONFIGS_OF_OURS["editorconfig-checker"]: ("editorconfig", _PATTERNS),
    ".npmignore": ("npmignore", _PATTERNS),
    ".claude/.npmignore": ("npmignore-claude", _PATTERNS),
    f"{layout.MEMORY}/.npmignore": ("npmignore-memory", _PATTERNS),
    their_tools.PRE_COMMIT: ("pre-commit", PreCommitExclude()),
}


class Plan(NamedTuple):
    changes: list[Change]
    records: dict[str, Record]
    conflicts: list[str]


def plan(root: Path, context: Answers, records: dict[str, Record], files: Files = SHARED) -> Plan:
    """What brings every shared file from `records` to the fragments of `context`. Nothing is written."""
    result = Plan([], dict(records), [])
    seen = set()
    # The global level's files, unlike a project's, may link to anywhere and meet none of its tools.
    in_a_project = files is SHARED
    if in_a_project:
        context = context | their_tools.facts(root, context)
        files = files | {"CLAUDE.md": ("claude-md", MARKDOWN._replace(preface=claude_md_preface(root)))}
    for path, (folder, merger) in files.items():
        fragments, record = rendering.fragments(folder, context), records.get(path)
        place = _followed(root, path)
        # Where CLAUDE.md and AGENTS.md are one file, it gets the full block only.
        if (real := os.path.realpath(root / place)) in seen or not (fragments or record):
            continue
        seen.add(real)
        if in_a_project:
            check_writable(root, [path])
        text = _text_of(root / place)
        with _naming(path):
            merged = merger.merge(text, record, fragments)
        result.records[path] = {"created": not (root / path).exists(), **(record or {}), **merged.record}
        result.conflicts.extend(f"{path}: {conflict}" for conflict in merged.conflicts)
        if merged.text != text:
            result.changes.append(Change.verbatim(place, merged.text))
    return result


def undo(root: Path, records: dict[str, Record], files: Files = SHARED) -> list[Change]:
    """What takes our part out of every shared file that still has it. Nothing is written."""
    changes = []
    for path, record in records.items():
        place = _followed(root, path)
        text = _text_of(root / place)
        with _naming(path):
            theirs = (edits if edits.KEY in record else files[path][1]).undo(text, record)
        if theirs != text:
            changes.append(
                Change(place, None) if record["created"] and not theirs else Change.verbatim(place, theirs)
            )
    return changes


def claude_md_preface(root: Path) -> str:
    """What a new CLAUDE.md starts with. Claude Code reads AGENTS.md by itself only while there is none."""
    relies_on_agents_file = (root / "AGENTS.md").is_file() and not os.path.lexists(root / "CLAUDE.md")
    return "@AGENTS.md\n\n" if relies_on_agents_file else ""


def _followed(root: Path, path: str) -> str:
    """Without symbolic links, as is usual on Windows, git checks one out as a file that holds its target."""
    target = text_or_nothing(root / path, largest=20).removeprefix("./")
    return target if {path, target} == {"CLAUDE.md", "AGENTS.md"} else path


def _text_of(path: Path) -> str:
    return read_verbatim(path) if path.exists() else ""


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except HarnessError as error:
        raise HarnessError(f"cannot merge into {path}: {error}") from None
