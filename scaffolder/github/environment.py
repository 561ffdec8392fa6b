"""The environment of the fixing agent, and of commands that run its code: without credentials."""

import os
import re
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

from runtime import secrets

# Ways to GitHub, to an ssh agent or a keyring, and to the files through which a step steers an Actions job.
_ACCESS = re.compile(r"(?i)(?:GH|GIT|GCM|SSH|ACTIONS|RUNNER|DBUS|VSCODE_GIT)_|.*GITHUB|.*ASKPASS|NETRC$")
_SECRET_NAME = re.compile(
    r"(?i)TOKEN(?!S|IZ)|SECRET|PASSW|CREDENTIAL|(?:API|_)KEY(?:_|$)|(?:^|_)(?:PAT|PASS|AUTH)$"
)
_MODEL = ("ANTHROPIC_", "CLAUDE_", "AWS_", "GOOGLE_", "CLOUD_ML_", "VERTEX_", "AZURE_")
# Inherited from a session that started us, these would switch the hooks off or point them elsewhere.
_OF_A_SESSION = ("CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE", "CLAUDE_PROJECT_DIR", "CLAUDE_ENV_FILE")
# Poetry and uv would install the temporary checkout into the environment of the user's own.
_OF_A_CHECKOUT = ("VIRTUAL_ENV", "CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT", "POETRY_ACTIVE", "PIPENV_ACTIVE")
_SHORTEST_SECRET = 8


def secret_values() -> list[str]:
    """Longest first, as one may contain another."""
    named = (value for name, value in os.environ.items() if _SECRET_NAME.search(name))
    return sorted((value for value in named if len(value) >= _SHORTEST_SECRET), key=len, reverse=True)


def for_agent(source: Mapping[str, str], scratch: Path) -> dict[str, str]:
    """Keeps the sign-in to the model. The agent has no tool that shows it the environment."""
    wanted = [name for name in source if name.startswith(_MODEL) or name.upper().endswith("_PROXY")]
    return {**for_checks(source, scratch, wanted), "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1"}


def for_checks(source: Mapping[str, str], scratch: Path, wanted: Collection[str]) -> dict[str, str]:
    """The variables that `wanted` names are kept although they look secret, unless they lead to GitHub."""
    tokens = [v for name, v in source.items() if re.fullmatch(r"(?:GH|GITHUB)_\w*TOKEN", name) and v]
    kept = {
        name: value
        for name, value in source.items()
        if not _leads_to_github(name, value, tokens)
        and name not in (*_OF_A_SESSION, *_OF_A_CHECKOUT)
        and (name in wanted or not (_SECRET_NAME.search(name) or secrets.find(value)))
    }
    return {
        "HARNESS_PYTHON": sys.executable,
        **kept,
        "HARNESS_WORKER": "0",
        "GH_CONFIG_DIR": str(scratch / "no-gh-login"),
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_SSH_COMMAND": "false",
    }


def _leads_to_github(name: str, value: str, tokens: list[str]) -> bool:
    shaped = any("GitHub" in secret.kind for secret in secrets.find(value))
    return bool(_ACCESS.match(name)) or shaped or any(token in value for token in tokens)
