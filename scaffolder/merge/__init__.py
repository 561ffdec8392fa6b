"""Files that are theirs and hold something of ours. They are merged, never rendered.

A feature adds to one with a Jinja file of its own in the matching folder of `scaffolder/fragments/`.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from runtime import layout
from runtime.errors import HarnessError
from runtime.files import read_verbatim
from scaffolder import answers, rendering, state, their_tools
from scaffolder.answers import Answers
from scaffolder.archunit import edits
from scaffolder.changes import Change, apply, check_writable
from scaffolder.claude_md import followed
from scaffolder.merge.block import Block
from scaffolder.merge.entries import JsonEntries
from scaffolder.merge.gemspec import GemspecFiles
from scaffolder.merge.lists import ListEntries
from scaffolder.merge.pre_commit import PreCommitExclude
from scaffolder.merger import Merger, Record
from scaffolder.their_tools import advice, exclusions, signs

Files = dict[str, tuple[str, Merger]]

MARKDOWN = Block("<!-- %s -->", "\n\n")
_PATTERNS = Block("# %s", "\n", union=True)
_SCRIPT = _PATTERNS._replace(comment="// %s")

# For each file, its folder of fragments and its merger.
_FOR_THE_HARNESS: Files = {
    "CLAUDE.md": ("claude-md", MARKDOWN),
    "AGENTS.md": ("agents-md", MARKDOWN),
    ".gitignore": ("gitignore", _PATTERNS),
    ".gitattributes": ("gitattributes", _PATTERNS),
    ".mcp.json": ("mcp", JsonEntries()),
    layout.SETTINGS: ("settings", JsonEntries()),
}
# These keep the project's own tools off our files, and have fragments only where the tool is used.
_FOR_THEIR_TOOLS: Files = {
    ".prettierignore": ("prettierignore", _PATTERNS),
    ".markdownlintignore": ("markdownlintignore", _PATTERNS),
    their_tools.CONFIGS_OF_OURS["markdownlint-cli2"]: ("markdownlint-cli2", _PATTERNS),
    f"{layout.MEMORY}/.markdownlint-cli2.yaml": ("markdownlint-cli2-memory", _PATTERNS),
    their_tools.CONFIGS_OF_OURS["editorconfig-checker"]: ("editorconfig", _PATTERNS),
    ".npmignore": ("npmignore", _PATTERNS),
    ".claude/.npmignore": ("npmignore-claude", _PATTERNS),
    f"{layout.MEMORY}/.npmignore": ("npmignore-memory", _PATTERNS),
    ".hgignore": ("hgignore", _PATTERNS),
    "settings.gradle": ("rat-groovy", _SCRIPT),
    "settings.gradle.kts": ("rat-kotlin", _SCRIPT),
    "REUSE.toml": ("reuse", _PATTERNS._replace(preface="version = 1\n\n")),
    ".reuse/dep5": ("reuse-dep5", _PATTERNS),
    "LICENSES/LicenseRef-harness.txt": ("reuse-licence", _PATTERNS),
    signs.PRE_COMMIT: ("pre-commit", PreCommitExclude()),
    # These have no folder: their entries come from the table of exclusions.
    **{name: ("", ListEntries(name)) for name in exclusions.FILES},
}
SHARED = _FOR_THE_HARNESS | _FOR_THEIR_TOOLS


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
        context = _with_their_tools(root, context, records)
        files = files | {"CLAUDE.md": ("claude-md", MARKDOWN._replace(preface=claude_md_preface(root)))}
        files |= {gem.name: ("gemspec", GemspecFiles()) for gem in sorted(root.glob("*.gemspec"))}
    for path, (folder, merger) in files.items():
        fragments, record = _fragments(root, path, folder, context), records.get(path)
        place = followed(root, path)
        if _is_linked_config(root, path):
            continue
        # Where CLAUDE.md and AGENTS.md are one file, it gets the full block only.
        if (real := os.path.realpath(root / place)) in seen or not (fragments or record):
            continue
        seen.add(real)
        if in_a_project:
            check_writable(root, [path])
        if record and not fragments and path in _FOR_THEIR_TOOLS and isinstance(merger, Block):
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
            theirs = (edits if edits.KEY in record else files[path][1]).undo(text, record)
        if theirs != text:
            changes.append(
                Change(place, None) if record["created"] and not theirs else Change.verbatim(place, theirs)
            )
    return changes


def advice_on_their_tools(root: Path, context: Answers) -> list[str]:
    """Once the plan is carried out: what it could not add. The state notes it, so that each is said once."""
    recorded = state.required(root)
    context = _with_their_tools(root, context, recorded.shared)
    links = [
        path
        for path, (folder, _) in SHARED.items()
        if folder and _is_linked_config(root, path) and _fragments(root, path, folder, context)
    ]
    texts = [*map(advice.on_a_link, links), *advice.on_their_tools(root, context)]
    if (
        pattern := recorded.shared.get(signs.PRE_COMMIT, {}).get("pattern")
    ) and signs.PRE_COMMIT not in links:
        texts += advice.on_pre_commit(root, pattern)
    due, said = {state.digest(text.encode()): text for text in texts}, recorded.advised
    recorded.advised = sorted(due)
    apply(root, [Change(layout.MERGE_STATE, recorded.encode())])
    return [text for key, text in due.items() if key not in said]


def _is_linked_config(root: Path, path: str) -> bool:
    """It may lead to a file that other tools or other projects read."""
    return path in _FOR_THEIR_TOOLS and (root / path).is_symlink()


def _with_their_tools(root: Path, context: Answers, records: dict[str, Record]) -> Answers:
    context = context | their_tools.facts(root, context)
    created = [
        path
        for path, (folder, _) in SHARED.items()
        if records.get(path, {}).get("created", not os.path.lexists(root / path))
        and _fragments(root, path, folder, context)
    ]
    return context | {"new_paths": their_tools.new_paths(context["own_paths"], created)}


def _fragments(root: Path, path: str, folder: str, context: Answers) -> list[str]:
    if folder:
        width = context.get("markdown_width", 0) if path.endswith(".md") else 0
        return [their_tools.wrapped(text, width) for text in rendering.fragments(folder, context)]
    return [json.dumps(ours) for _, name, ours in exclusions.wanted(root, context) if name == path]


def claude_md_preface(root: Path) -> str:
    """What a new CLAUDE.md starts with. Claude Code reads AGENTS.md by itself only while there is none."""
    relies_on_agents_file = (root / "AGENTS.md").is_file() and not os.path.lexists(root / "CLAUDE.md")
    return "@AGENTS.md\n\n" if relies_on_agents_file else ""


def _text_of(path: Path) -> str:
    return read_verbatim(path) if path.exists() else ""


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except HarnessError as error:
        raise HarnessError(f"cannot merge into {path}: {error}") from None
