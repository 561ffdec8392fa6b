"""Which of a project's own tools would take in the harness's files, and which files those are."""

import re
from pathlib import Path

from runtime import layout
from runtime.files import text_or_nothing
from scaffolder import ownership, rendering
from scaffolder.answers import Answers
from scaffolder.vendored import RUNTIME

PRE_COMMIT = ".pre-commit-config.yaml"
CONFIGS_OF_OURS = {
    "biome": ".claude/biome.json",
    "editorconfig-checker": ".claude/.editorconfig",
    "markdownlint-cli2": ".claude/.markdownlint-cli2.yaml",
}

# For each tool: its name where tools are listed or run, and its config files.
_SIGNS = {
    "prettier": (r"prettier|oxfmt", (".prettier*", "prettier.config.*", ".oxfmtrc*")),
    "markdownlint": (r"markdownlint(?!-cli2)", (".markdownlint.*", ".markdownlintrc", ".markdownlintignore")),
    "markdownlint-cli2": (r"markdownlint-cli2", (".markdownlint-cli2.*",)),
    "editorconfig-checker": (r"editorconfig-checker|\beclint\b", (".editorconfig-checker.json", ".ecrc")),
}
_LISTS = ("package.json", PRE_COMMIT, "Makefile", ".github/workflows/*.y*ml")
_FOLDER_OF_OURS = re.compile(rf"{re.escape(RUNTIME)}/|\.claude/skills/[^/]+/")


def facts(root: Path, context: Answers) -> Answers:
    """For the fragments of ignore files. Read anew by each update, so a tool adopted later is served too."""
    tools = in_use(root)
    return {"tools": tools, "own_paths": _own_paths(context, tools) if tools else []}


def in_use(root: Path) -> set[str]:
    listed = "\n".join(text_or_nothing(path) for pattern in _LISTS for path in root.glob(pattern))
    tools = {
        tool
        for tool, (name, configs) in _SIGNS.items()
        if re.search(name, listed) or any(any(root.glob(pattern)) for pattern in configs)
    }
    if (root / PRE_COMMIT).is_file():
        tools.add("pre-commit")
    if _has_biome_2(root):
        tools.add("biome")
    if _would_publish_everything(root):
        tools.add("npmignore" if (root / ".npmignore").is_file() else "npm")
    return tools


def _has_biome_2(root: Path) -> bool:
    """Biome 1 reads no config in a subfolder."""
    configs = [text_or_nothing(path) for path in root.glob("biome.json*")]
    is_old = re.search(r'"@biomejs/biome"\s*:\s*"[~^]?1\.', text_or_nothing(root / "package.json"))
    return bool(configs) and not is_old and not any("/schemas/1." in config for config in configs)


def _would_publish_everything(root: Path) -> bool:
    manifest = text_or_nothing(root / "package.json")
    is_limited = re.search(r'"private"\s*:\s*true', manifest) or re.search(r'"files"\s*:\s*\[', manifest)
    return '"version"' in manifest and not is_limited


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
