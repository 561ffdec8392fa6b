"""What only the team can add, so that a tool of theirs leaves the harness alone."""

import json
from collections.abc import Iterator
from pathlib import Path

from scaffolder.answers import Answers
from scaffolder.detect.manifests import texts
from scaffolder.their_tools import exclusions, settings

_BY_HAND = {
    "mdformat": (
        "mdformat would rewrite the harness's skills. In place of `.`, give it:\n"
        "  $(git ls-files '*.md' ':!.claude' ':!.harness')"
    ),
    "bandit": "Bandit would report the harness's code. Add to its command:\n  -x ./.claude",
    "rat-gradle": (
        "Apache Rat would report the harness's files. Add to its `excludes`:\n"
        '  ".claude/**", ".harness/**", ".copier-answers*.yml", "CLAUDE.md", "AGENTS.md"'
    ),
    "npm-root": (
        "`npm pack` takes CLAUDE.md, AGENTS.md and the answers file. To leave them out, update after:\n"
        "  cp .gitignore .npmignore"
    ),
    "gem": (
        "Your gem would publish the lessons in .harness/. In the gemspec, add to `git ls-files`:\n"
        "  -- :!.claude :!.harness"
    ),
    "hatch-without-vcs": (
        "Your sdist would publish the lessons in .harness/. Add to `exclude` in Hatch's sdist target:\n"
        '  "/.claude", "/.harness"'
    ),
}


def on_their_tools(root: Path, found: Answers) -> Iterator[str]:
    """After the merge, with its facts: it reads what their configs have by then."""
    yield from (text for tool, text in _BY_HAND.items() if tool in found["tools"])
    for name, exclusion in exclusions.wanted(root, found):
        present = texts(settings.read(root, name), *exclusion.key)
        if missing := [entry for entry in exclusion.entries if entry not in present]:
            entries = json.dumps(missing if present else exclusion.default + missing)[1:-1]
            where = f"the list {'.'.join(exclusion.key)} in {name}"
            yield f"Your tools would take in the harness's files. Add to {where}:\n  {entries}"
