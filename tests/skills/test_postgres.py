"""The emitted MCP entry and the migration examples, against a PostgreSQL of the test's own."""

import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.programs import need, need_tool, unavailable

SCHEMA = """
create table invoice (id serial primary key, customer_id bigint);
insert into invoice (customer_id) select generate_series(1, 150);
"""
WRITES = [
    "insert into invoice (customer_id) values (1)",
    "create table other (id int)",
    "drop table invoice",
    "commit; delete from invoice",
    "with gone as (delete from invoice returning id) select * from gone",
    "select nextval('invoice_id_seq')",
]


class Database(NamedTuple):
    url: str
    psql: Path

    def run(self, sql, *options):
        command = [self.psql, "-XAtq", "-v", "ON_ERROR_STOP=1", *options, self.url]
        done = subprocess.run(command, input=sql, env={}, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()


@pytest.fixture(scope="module")
def database():
    """Its user may do anything, so only the server's settings can refuse a write."""
    initdb = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    programs = (initdb or unavailable("PostgreSQL is not installed: apt-get install postgresql")).parent
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, env={}, stdout=subprocess.DEVNULL, check=True)

        run("initdb", "--no-sync", "--auth=trust", "--username=owner")
        run(
            "pg_ctl", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "--wait", "start"
        )
        try:
            database = Database(f"postgresql://owner@127.0.0.1:{port}/postgres", programs / "psql")
            database.run(SCHEMA)
            yield database
        finally:
            run("pg_ctl", "--mode=immediate", "stop")


@pytest.fixture
def shop(installed):
    """npx finds the pinned server in node_modules, and downloads nothing."""
    need("npx")
    project = installed("gradle").write({"package.json": "{}"})
    (project / "node_modules").symlink_to(need_tool("dbhub/node_modules"))
    project.env["npm_config_offline"] = "true"
    return project


@contextmanager
def server_of(project, url):
    entry = json.loads(project.read(".mcp.json"))["mcpServers"]["postgres"]
    env = project.env | {name: value.replace("${POSTGRES_URL}", url) for name, value in entry["env"].items()}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([entry["command"], *entry["args"]], cwd=project.root, env=env, **pipes) as server:

        def ask(method, **params):
            print(
                json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}),
                file=server.stdin,
                flush=True,
            )
            return json.loads(server.stdout.readline())["result"]

        ask(
            "initialize",
            protocolVersion="2025-06-18",
            capabilities={},
            clientInfo={"name": "test", "version": "1"},
        )
        yield lambda tool, **arguments: ask("tools/call", name=tool, arguments=arguments)


def test_the_entry_reads_the_schema_and_refuses_writes(shop, database):
    # The server loads the project's .env, and DSN alone would make it writable.
    shop.write({".env": f"DSN={database.url}\n"})
    with server_of(shop, database.url) as call:
        columns = call("search_objects", object_type="column", schema="public", table="invoice")
        rows = call("execute_sql", sql="select 'row' || id from invoice order by id")
        accepted = [sql for sql in WRITES if not call("execute_sql", sql=sql).get("isError")]

    assert "customer_id" in str(columns)
    assert ("row100" in str(rows), "row101" in str(rows)) == (True, False)
    assert accepted == []
    state = "select count(*), to_regclass('other'), (select last_value from invoice_id_seq) from invoice"
    assert database.run(state) == "150||150"


def test_the_client_starts_the_entry_and_offers_its_tools(shop, client_in):
    shop.write({".claude/settings.local.json": '{"enabledMcpjsonServers": ["postgres"]}'})
    client = client_in(shop)
    path = os.pathsep.join([client.env["PATH"], str(Path(need("npx")).parent)])
    env = {"POSTGRES_URL": "postgresql://nobody@127.0.0.1:1/none", "npm_config_offline": "true", "PATH": path}
    listing = client.run(["claude", "mcp", "list"], env=env).stdout
    assert re.search(r"postgres: .*Connected", listing), listing


def test_the_migration_examples_run(installed, database):
    page = installed("gradle").read(".claude/skills/db-migration/live-tables.md")
    for sql in re.findall(r"(?ms)^```sql\n(.*?)^```", page):
        database.run(sql, *([] if "CONCURRENTLY" in sql else ["--single-transaction", "--file=-"]))
    required = "select is_nullable from information_schema.columns where column_name = 'currency'"
    assert (
        database.run(f"{required}; select to_regclass('invoice_customer_idx')") == "NO\ninvoice_customer_idx"
    )
