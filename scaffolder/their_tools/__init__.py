"""Keeps a project's own tools off the harness's files: the facts that the shared files are made from."""

import re
import textwrap
from collections.abc import Collection
from pathlib import Path

from runtime import layout
from scaffolder import ownership, rendering
from scaffolder.answers import Answers
from scaffolder.their_tools.signs import in_use, markdown_width
from scaffolder.vendored import RUNTIME

CONFIGS_OF_OURS = {
    "biome": ".claude/biome.json",
    "editorconfig-checker": ".claude/.editorconfig",
    "markdownlint-cli2": ".claude/.markdownlint-cli2.yaml",
}

_FOLDER_OF_OURS = re.compile(rf"{re.escape(RUNTIME)}/|\.claude/skills/[^/]+/")
_MERGED = {layout.SETTINGS, ".mcp.json"}


def facts(root: Path, context: Answers) -> Answers:
    """Read anew by each update, so a tool adopted later is served too."""
    tools = in_use(root)
    if "biome" in tools and context["postgres_mcp"]:
        # Our config in .claude/ does not reach .mcp.json.
        tools.add("biome-mcp")
    paths = _own_paths(context, tools) if tools else []
    return {"tools": tools, "own_paths": paths, "new_paths": paths, "markdown_width": markdown_width(root)}


def new_paths(own_paths: list[str], created: Collection[str]) -> list[str]:
    """For packages and licence audits, which take every file: all that did not exist before the harness."""
    paths = {*own_paths} - _MERGED
    return sorted(paths | {path for path in created if not path.startswith(f"{layout.MEMORY}/")})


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


def _own_paths(context: Answers, tools: set[str]) -> list[str]:
    """What the harness writes whole. A folder ends in a slash. Sources follow the project's own style."""
    rendered = {
        folder[0] if (folder := _FOLDER_OF_OURS.match(path)) else path
        for path in rendering.template_files(context)
        if path.startswith((".claude/", ".github/")) and not ownership.is_within(path, context["kept_paths"])
    }
    written = {".claude/harness*", layout.SETTINGS, f"{layout.MEMORY}/", ".copier-answers*.yml"}
    written |= {path for tool, path in CONFIGS_OF_OURS.items() if tool in tools}
    return sorted(rendered | written | ({".mcp.json"} if context["postgres_mcp"] else set()))
