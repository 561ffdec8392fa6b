"""Which files we share with a project, how each is merged, and what our part of it is."""

import json
import os
from pathlib import Path

from runtime import layout
from scaffolder import rendering, their_tools
from scaffolder.answers import Answers
from scaffolder.merge.block import Block
from scaffolder.merge.entries import JsonEntries
from scaffolder.merge.gemspec import GemspecFiles
from scaffolder.merge.lists import ListEntries
from scaffolder.merge.pre_commit import PreCommitExclude
from scaffolder.merger import Merger, Record
from scaffolder.their_tools import exclusions, signs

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
FOR_THEIR_TOOLS: Files = {
    ".prettierignore": ("prettierignore", _PATTERNS),
    ".markdownlintignore": ("markdownlintignore", _PATTERNS),
    their_tools.CONFIGS_OF_OURS["markdownlint-cli2"]: ("markdownlint-cli2", _PATTERNS),
    f"{layout.MEMORY}/.markdownlint-cli2.yaml": ("markdownlint-cli2-memory", _PATTERNS),
    their_tools.CONFIGS_OF_OURS["editorconfig-checker"]: ("editorconfig", _PATTERNS),
    ".remarkignore": ("remarkignore", _PATTERNS),
    ".npmignore": ("npmignore", _PATTERNS),
    ".claude/.npmignore": ("npmignore-claude", _PATTERNS),
    f"{layout.MEMORY}/.npmignore": ("npmignore-memory", _PATTERNS),
    ".vscodeignore": ("vscodeignore", _PATTERNS),
    "MANIFEST.in": ("manifest-in", _PATTERNS),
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
SHARED = _FOR_THE_HARNESS | FOR_THEIR_TOOLS


def in_project(root: Path) -> Files:
    """With what only the project can tell: how a new CLAUDE.md starts, and the names of its gemspecs."""
    claude_md = ("claude-md", MARKDOWN._replace(preface=claude_md_preface(root)))
    gems = {gem.name: ("gemspec", GemspecFiles()) for gem in sorted(root.glob("*.gemspec"))}
    return SHARED | {"CLAUDE.md": claude_md} | gems


def claude_md_preface(root: Path) -> str:
    """What a new CLAUDE.md starts with. Claude Code reads AGENTS.md by itself only while there is none."""
    relies_on_agents_file = (root / "AGENTS.md").is_file() and not os.path.lexists(root / "CLAUDE.md")
    return "@AGENTS.md\n\n" if relies_on_agents_file else ""


def is_linked_config(root: Path, path: str) -> bool:
    """It may lead to a file that other tools or other projects read."""
    return path in FOR_THEIR_TOOLS and (root / path).is_symlink()


def with_their_tools(root: Path, context: Answers, records: dict[str, Record]) -> Answers:
    context = context | their_tools.facts(root, context)
    created = [
        path
        for path, (folder, _) in SHARED.items()
        # A list is only ever added to a config that exists.
        if folder
        and records.get(path, {}).get("created", not os.path.lexists(root / path))
        and fragments(path, folder, context)
    ]
    context |= {"new_paths": their_tools.new_paths(context["own_paths"], created)}
    return context | {"exclusions": list(exclusions.wanted(root, context))}


def fragments(path: str, folder: str, context: Answers) -> list[str]:
    if folder:
        width = context.get("markdown_width", 0) if path.endswith(".md") else 0
        return [their_tools.wrapped(text, width) for text in rendering.fragments(folder, context)]
    return [json.dumps(ours) for _, name, ours in context["exclusions"] if name == path]
