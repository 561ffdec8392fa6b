"""The answers that the project's own files suggest."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from runtime.files import read_text
from runtime.workspace import Workspace
from scaffolder.claude_md.text import clean, one_line
from scaffolder.detect import detect

_LARGEST_FILE = 500_000
_LONGEST_PURPOSE = 300
_DEPLOYMENTS = {
    "Vercel": "vercel.json",
    "Netlify": "netlify.toml",
    "Fly.io": "fly.toml",
    "Render": "render.yaml",
    "Heroku": "heroku.yml",
    "Cloudflare": "wrangler.toml wrangler.json wrangler.jsonc",
    "Firebase": "firebase.json",
    "AWS": "cdk.json samconfig.toml appspec.yml .ebextensions",
    "Kubernetes": "k8s kubernetes helm Chart.yaml kustomization.yaml skaffold.yaml",
    "Docker": "Dockerfile Containerfile",
}
# What project generators leave where a description belongs.
_GENERATED = re.compile(
    r"Demo project for|Add your description|This is a Next\.js|This (project|application) was"
)


def certain(workspace: Workspace) -> dict[str, str]:
    return {"test": clean(workspace.config.project.verify or detect(workspace.root).verify)}


def suggested(workspace: Workspace) -> dict[str, str]:
    """With guesses too, which only a person may accept."""
    root = workspace.root
    places = [name for name, marks in _DEPLOYMENTS.items() if any((root / m).exists() for m in marks.split())]
    return {"purpose": _purpose(root), "deployment": ", ".join(places), **certain(workspace)}


def _purpose(root: Path) -> str:
    readers = {
        "package.json": lambda text: json.loads(text)["description"],
        "pyproject.toml": _in_toml,
        "Cargo.toml": _in_toml,
        "pom.xml": lambda text: ElementTree.fromstring(text).findtext("{*}description"),
        **dict.fromkeys((path.name for path in sorted(root.glob("[Rr][Ee][Aa][Dd][Mm][Ee].md"))), _opening),
    }
    for name, reader in readers.items():
        path = root / name
        # A file that is missing or malformed suggests nothing, and the question is asked all the same.
        with suppress(OSError, ValueError, LookupError, TypeError, SyntaxError, RecursionError):
            if path.resolve().is_relative_to(root) and path.stat().st_size <= _LARGEST_FILE:
                found = reader(read_text(path))
                if isinstance(found, str) and _is_usable(found := one_line(found)):
                    return found
    return ""


def _is_usable(purpose: str) -> bool:
    return 0 < len(purpose) <= _LONGEST_PURPOSE and "\ufffd" not in purpose and not _GENERATED.match(purpose)


def _in_toml(text: str) -> object:
    manifest = tomllib.loads(text)
    return (manifest.get("project") or manifest.get("package") or manifest["tool"]["poetry"])["description"]


def _opening(readme: str) -> str:
    """The first sentence of prose under the title."""
    introduction = re.split(r"\n(?:##|```)", readme[:5000], maxsplit=1)[0]
    for paragraph in re.split(r"\n\s*\n", re.sub(r"(?m)^#.*|^.+\n=+$", "", introduction)):
        words = re.sub(r"(?<!!)\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])|\*\*", r"\1", paragraph).strip(
            "> \n"
        )
        if words[:1].isalpha() and "<" not in words and not words.endswith(":"):
            return re.split(r"(?<=[.!?。])\s+(?![a-z])", words)[0]
    return ""
