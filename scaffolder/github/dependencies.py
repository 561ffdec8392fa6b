"""What a fresh checkout needs before its verify command can run."""

import os
from collections.abc import Sequence
from pathlib import Path

from scaffolder.detect.lines import chain, in_folder
from scaffolder.detect.result import Part

# Gradle, Maven, Cargo, Go and uv fetch what they need themselves.
_INSTALL = {
    "npm": "npm install --no-audit --no-fund",
    "pnpm": "pnpm install",
    "yarn": "yarn install",
    "bun": "bun install",
    "poetry": "poetry install",
    "pdm": "pdm install",
    "pipenv": "pipenv install --dev",
}


def install_command(parts: Sequence[Part]) -> str:
    return chain(in_folder(part.folder, _INSTALL.get(tool.name, "")) for part in parts for tool in part.stack)


def variables(root: Path, parts: Sequence[Part]) -> dict[str, str]:
    """With an editable install on PATH, Python would test the user's checkout in place of this one."""
    packages = [
        root / name for part in parts if part.type == "python" for name in (part.folder, *part.members)
    ]
    sources = [str(folder / "src" if (folder / "src").is_dir() else folder) for folder in packages]
    inside = {"POETRY_VIRTUALENVS_IN_PROJECT": "true", "PIPENV_VENV_IN_PROJECT": "1"}
    return {"PYTHONPATH": os.pathsep.join(sources), **inside} if sources else {}
