"""What only the team can add, so that a tool of theirs leaves the harness alone."""

import json
from collections.abc import Iterator
from pathlib import Path

from runtime.files import text_or_nothing
from scaffolder.answers import Answers
from scaffolder.their_tools import settings
from scaffolder.their_tools.signs import PRE_COMMIT

_BY_HAND = {
    "biome": (
        "Biome would format the harness's files, and nothing here tells its version.\n"
        "  Name that in the `$schema` of its config, commit, and update."
    ),
    "reuse-inline": (
        "REUSE would report the harness's files, and its `annotations` cannot be added to.\n"
        "  Write them as [[annotations]] tables, commit, and update."
    ),
    "mdformat": (
        "mdformat would rewrite the harness's skills. In place of `.`, give it:\n"
        "  $(git ls-files '*.md' ':!.claude' ':!.harness')"
    ),
    "bandit": "Bandit would report the harness's code. Add to its command:\n  -x ./.claude",
    "pycodestyle": "pycodestyle would report the harness's code. Add to its `--exclude`:\n  .claude",
    "rat-gradle": (
        "Apache Rat would report the harness's files. Add to its `excludes`:\n"
        '  ".claude/**", ".harness/**", ".copier-answers*.yml", "CLAUDE.md", "AGENTS.md"'
    ),
    "npm-root": (
        "`npm pack` takes CLAUDE.md, AGENTS.md and the answers file. To leave them out, update after:\n"
        "  sed '/harness:begin/,/harness:end/d' .gitignore > .npmignore"
    ),
    "gem": (
        "Your gem would publish the lessons in .harness/. In the gemspec, add to `git ls-files`:\n"
        "  -- :!.claude :!.harness"
    ),
}


def on_a_link(path: str) -> str:
    return (
        f"{path} is a link, so it was left alone, and its tool would take in the harness's files.\n"
        "  Replace it with a copy, commit, and update."
    )


def on_pre_commit(root: Path, pattern: str) -> Iterator[str]:
    if pattern not in text_or_nothing(root / PRE_COMMIT):
        yield f"pre-commit would take in the harness's files. Add to `exclude` in {PRE_COMMIT}:\n  {pattern}"


def on_their_tools(root: Path, found: Answers) -> Iterator[str]:
    """After the merge, with its facts: it reads what their configs have by then."""
    yield from (text for tool, text in _BY_HAND.items() if tool in found["tools"])
    for tool, name, (key, entries, off) in found["exclusions"]:
        if missing := settings.lacking(settings.read(root, name), key, entries):
            override = {part: {"enabled": False} for part in off} | {key[-1]: missing}
            items = json.dumps([override] if off else missing)[1:-1]
            where = f"the list {'.'.join(key[:-1] if off else key)} in {name or f'the config of {tool}'}"
            yield f"Your tools would take in the harness's files. Add to {where}:\n  {items}"
        elif name.endswith(".toml") and "toml-sorter" in found["tools"]:
            yield f"{name} has new entries in {'.'.join(key)}. Run your TOML sorter before you commit."
