"""Keeps a project's own tools off the harness's files: the facts that the shared files are made from."""

import re
import textwrap
from collections.abc import Collection
from pathlib import Path

from runtime import layout, memo, memory
from runtime.extensions import command_log
from scaffolder import ownership, rendering
from scaffolder.answers import Answers
from scaffolder.their_tools.signs import in_use, markdown_width
from scaffolder.vendored import RUNTIME

CONFIGS_OF_OURS = {
    "editorconfig-checker": ".claude/.editorconfig",
    "markdownlint-cli2": ".claude/.markdownlint-cli2.yaml",
}

_FOLDER_OF_OURS = re.compile(rf"{re.escape(RUNTIME)}/|\.claude/skills/[^/]+/")
_MERGED = {layout.SETTINGS, ".mcp.json"}


def facts(root: Path, context: Answers) -> Answers:
    """Read anew by each update, so a tool adopted later is served too."""
    tools = in_use(root)
    memory_paths = _memory(root)
    paths = sorted([*_own_paths(context, tools), *memory_paths]) if tools else []
    return {
        "tools": tools,
        "memory_paths": memory_paths,
        "own_paths": paths,
        "new_paths": paths,
        "markdown_width": markdown_width(root),
    }


def new_paths(own_paths: list[str], created: Collection[str]) -> list[str]:
    """For packages and licence audits, which take every file: all that did not exist before the harness."""
    paths = {*own_paths} - _MERGED
    folders = tuple(path for path in paths if path.endswith("/"))
    return sorted(paths | {path for path in created if not path.startswith(folders)})


def wrapped(markdown: str, width: int) -> str:
    """As mdformat would, which no comment switches off. It breaks no code span."""
    lines, is_code = [], False
    for line in markdown.split("\n"):
        is_code ^= line.startswith("```")
        if not width or is_code or line.startswith(("#", "TODO", "<!--")):
            lines.append(line)
            continue
        words = re.sub(r"`[^`]*`", lambda span: span[0].replace(" ", "\0"), line)
        margin = "  " * line.startswith("- ")
        text = textwrap.fill(
            words, width, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False
        )
        lines.append(text.replace("\0", " "))
    return "\n".join(lines)


def _own_paths(context: Answers, tools: set[str]) -> set[str]:
    """What the harness writes whole. A folder ends in a slash. Sources follow the project's own style."""
    rendered = {
        folder[0] if (folder := _FOLDER_OF_OURS.match(path)) else path
        for path, _, _ in rendering.template_sources(context)
        if path.startswith((".claude/", ".github/")) and not ownership.is_within(path, context["kept_paths"])
    }
    written = {".claude/harness*", layout.SETTINGS, ".copier-answers*.yml"}
    written |= {path for tool, path in CONFIGS_OF_OURS.items() if tool in tools}
    return rendered | written | ({".mcp.json"} if context["postgres_mcp"] else set())


def _memory(root: Path) -> list[str]:
    """Harness CI keeps a team's pipelines in a folder of the same name."""
    if not any((root / layout.MEMORY).rglob("[!.]*.y*ml")):
        return [f"{layout.MEMORY}/"]
    folders = (memo.ARCHIVE, memo.SLOTS, memory.SUMMARIES, command_log.FOLDER)
    return [memory.LESSONS, memo.STATUS, *(f"{folder}/" for folder in folders)]
