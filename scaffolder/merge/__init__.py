"""Files that are theirs and hold something of ours. They are merged, never rendered.

A feature adds to one with a Jinja file of its own in the matching folder of `scaffolder/fragments/`.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from runtime.errors import HarnessError
from runtime.files import read_verbatim
from scaffolder import answers
from scaffolder.answers import Answers
from scaffolder.archunit import edits
from scaffolder.changes import Change, check_writable
from scaffolder.claude_md import followed
from scaffolder.merge import shared
from scaffolder.merge.block import Block
from scaffolder.merge.gemspec import GemspecFiles
from scaffolder.merge.lists import ListEntries
from scaffolder.merge.shared import SHARED, Files
from scaffolder.merger import Record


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
        update = answers.update_command(answers.find(root) or answers.DEFAULT_FILE)
        context = {"update_command": update} | context
        context, files = shared.with_their_tools(root, context, records), shared.in_project(root)
    for path, (folder, merger) in files.items():
        fragments, record = shared.fragments(path, folder, context), records.get(path)
        place = followed(root, path)
        if shared.is_linked_config(root, path):
            continue
        # Where CLAUDE.md and AGENTS.md are one file, it gets the full block only.
        if (real := os.path.realpath(root / place)) in seen or not (fragments or record):
            continue
        seen.add(real)
        if in_a_project:
            check_writable(root, [path])
        if record and not fragments and path in shared.FOR_THEIR_TOOLS and isinstance(merger, Block):
            # They have dropped the tool.
            result.changes.extend(undo(root, {path: result.records.pop(path)}))
            continue
        text = _text_of(root / place)
        with _naming(path):
            merged = merger.merge(text, record, fragments)
        if not record and merged.text == text and isinstance(merger, ListEntries | GemspecFiles):
            continue
        result.records[path] = {"created": not (root / path).exists(), **(record or {}), **merged.record}
        result.conflicts.extend(f"{path}: {conflict}" for conflict in merged.conflicts)
        if merged.text != text:
            result.changes.append(Change.verbatim(place, merged.text))
    return result


def undo(root: Path, records: dict[str, Record], files: Files = SHARED) -> list[Change]:
    """What takes our part out of every shared file that still has it. Nothing is written."""
    changes = []
    for path, record in records.items():
        place = followed(root, path)
        text = _text_of(root / place)
        with _naming(path):
            theirs = _undone(path, text, record, files)
        if theirs != text:
            changes.append(
                Change(place, None) if record["created"] and not theirs else Change.verbatim(place, theirs)
            )
    return changes


def _undone(path: str, text: str, record: Record, files: Files) -> str:
    if edits.KEY in record:
        return edits.undo(text, record)
    return (GemspecFiles() if path.endswith(".gemspec") else files[path][1]).undo(text, record)


def _text_of(path: Path) -> str:
    return read_verbatim(path) if path.exists() else ""


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except HarnessError as error:
        raise HarnessError(f"cannot merge into {path}: {error}") from None
