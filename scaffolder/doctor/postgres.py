"""The PostgreSQL MCP server: its entry, its settings and its URL, which is never printed."""

import json
import re
import shutil
import tomllib
from collections.abc import Iterator

from runtime import processes
from runtime.files import NOT_UTF_8, read_text, text_or_nothing
from runtime.selftest import Result
from runtime.selftest.wiring import Wiring
from scaffolder.detect.manifests import table
from scaffolder.doctor.installation import Installation

_SERVERS, _SETTINGS = ".mcp.json", ".claude/dbhub.toml"
_SET_URL = "export POSTGRES_URL=postgresql://USER:PASSWORD@HOST:5432/DATABASE, with a role that can only read"
_NODE = (22, 5)


def check(installation: Installation) -> Iterator[Result]:
    for name in (_SERVERS, _SETTINGS):
        if "\0" in text_or_nothing(installation.root / name):
            yield Result("FAIL", name, f"it {NOT_UTF_8}")
            return
    path = installation.root / _SERVERS
    try:
        servers = table(json.loads(read_text(path)), "mcpServers") if path.exists() else {}
    except json.JSONDecodeError as error:
        detail = f"Claude Code starts none of its servers: invalid JSON at line {error.lineno}"
        yield Result("FAIL", _SERVERS, detail, "Correct that line.")
        return
    declined = any(
        "postgres" in each.values.get("disabledMcpjsonServers", []) for each in installation.settings
    )
    if _SETTINGS in json.dumps(servers.get("postgres")) and not declined:
        yield from _read_only(installation)
        yield _url({**installation.env, **Wiring(installation.settings).env}.get("POSTGRES_URL", ""))
        yield from _node(installation)


def _read_only(installation: Installation) -> Iterator[Result]:
    try:
        tools = tomllib.loads(read_text(installation.root / _SETTINGS)).get("tools", [])
    except (OSError, tomllib.TOMLDecodeError) as error:
        yield Result("FAIL", _SETTINGS, f"the server cannot start: {error}", "Restore the file from git.")
        return
    # With no tool listed, the server offers all of them, unrestricted.
    if not tools or any(
        tool.get("name") == "execute_sql" and tool.get("readonly") is not True for tool in tools
    ):
        remedy = "List execute_sql under [[tools]] with readonly = true."
        yield Result("FAIL", _SETTINGS, "the agent can write to the database", remedy)


def _url(url: str) -> Result:
    if not url:
        return Result("note", "POSTGRES_URL", "it is not set, so the agent cannot see the schema", _SET_URL)
    if not url.startswith(("postgresql://", "postgres://")):
        kind = (
            "a jdbc: URL, which the server cannot use"
            if url.startswith("jdbc:")
            else "not a postgresql:// URL"
        )
        return Result("FAIL", "POSTGRES_URL", f"it is {kind}", _SET_URL)
    return Result("ok", "POSTGRES_URL", "set")


def _node(installation: Installation) -> Iterator[Result]:
    node = shutil.which("npx") and shutil.which("node")
    said = (
        processes.run([node, "--version"], cwd=installation.root, env=installation.env, seconds=10)
        if node
        else None
    )
    version = tuple(map(int, re.findall(r"\d+", said.stdout))) if said else ()
    if version < _NODE:
        found = f"is {'.'.join(map(str, version))}" if version else "or npx is not on PATH"
        yield Result(
            "note", "node", f"it {found}, and the postgres server asks for 22.5", "Install a newer Node."
        )
