"""The GitHub Actions workflow that runs `scaffolder github run` off people's laptops."""

import json
import re
from pathlib import Path

import jinja2

from runtime import git, revisions
from runtime.errors import HarnessError
from runtime.files import read_text, write_verbatim
from scaffolder import origin

NAME = ".github/workflows/harness-issues.yml"
_PULLS = "pull-requests: write"


def path(root: Path) -> Path:
    return (git.top_level(root) or root) / NAME


def render(root: Path, level: int, source: str) -> str:
    values = {"source": source or _own_source(), "project": revisions.prefix(root).rstrip("/") or "."}
    if any("${{" in value for value in values.values()):
        raise HarnessError("Actions would evaluate the ${{ in the project's folder or in --source.")
    if origin.storable(values["source"]) != values["source"]:
        raise HarnessError("--source is committed, so it may hold no credential and name no local folder.")
    # Actions has double braces of its own.
    template: jinja2.Template = jinja2.Template(
        read_text(Path(__file__).with_name("workflow.yml.jinja")),
        variable_start_string="<<",
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return template.render(
        fixes=level > 1, **{k: json.dumps(v, ensure_ascii=False) for k, v in values.items()}
    )


def install(root: Path, level: int, content: str) -> str:
    """Writes `content`, if any. A workflow that exists is the team's. Returns what to tell the user."""
    if path(root).exists():
        if (_PULLS in read_text(path(root))) == (level > 1):
            return f"{NAME} is left as it is."
        return f"{NAME} was written for another level. Delete it and repeat the command with --workflow."
    if not content:
        return "To run this in GitHub Actions instead of on a laptop, repeat the command with --workflow."
    write_verbatim(path(root), content)
    advice = f"Wrote {NAME}. It needs the secret ANTHROPIC_API_KEY: `gh secret set ANTHROPIC_API_KEY`."
    if level > 1:
        advice += "\nAllow Actions to create pull requests, in Settings > Actions > General."
    return advice


def _own_source() -> str:
    found = origin.of_bundle()
    url = re.sub(r"^git@([^:]+):", r"https://\1/", found.url.removeprefix("git+"))
    if "://" not in url or url.startswith("file:"):
        raise HarnessError(
            "this scaffolder comes from a local folder, which Actions cannot reach. Nothing was changed.\n"
            "Name where to install it from, such as --source git+https://HOST/OWNER/NAME@TAG."
        )
    return f"git+{url}@{found.commit}"
