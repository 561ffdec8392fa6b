"""Which database a project uses, from its drivers and its compose files."""

import re
from collections.abc import Iterable

from scaffolder.detect.manifests import read_yaml, table, text
from scaffolder.detect.result import Database
from scaffolder.detect.tree import Tree, is_aside, join

# Drivers of every ecosystem, images and URL schemes. Servers come first: an embedded database
# beside one is there for tests.
_NAMES: dict[Database, str] = {
    "postgresql": r"pg|pgx|pq|postgres(ql)?|postgis|pgvector|timescaledb(-ha)?|psycopg2?(-binary)?|asyncpg"
    r"|(tokio|r2dbc|flyway-database)-postgres(ql)?|@vercel/postgres|@neondatabase/serverless",
    "mysql": r"mysql2?|mysqlclient|(py|aio|r2dbc-)mysql|mysql-(connector-(j|java|python)|server)|mysql_async",
    "mariadb": r"mariadb(-java-client)?|r2dbc-mariadb",
    "oracle": r"ojdbc\d*|oracle(db|-xe|-free)?|cx-oracle",
    "sqlserver": r"mssql(-jdbc)?|sqlserver|tedious|pymssql|go-mssqldb|tiberius",
    "mongodb": r"mongo(db|ose|engine|-driver)?|pymongo|motor|mongodb-driver-\w+"
    r"|spring-boot-starter-data-mongodb(-reactive)?",
    "sqlite": r"(better-|go-|aio|ru)?sqlite3?|sqlite-jdbc",
    "h2": r"r2dbc-h2|h2database",  # plain `h2` is an HTTP library in Rust and Python
}
NAMES = {
    "postgresql": "PostgreSQL",
    "mysql": "MySQL",
    "mariadb": "MariaDB",
    "oracle": "Oracle",
    "sqlserver": "SQL Server",
    "mongodb": "MongoDB",
    "sqlite": "SQLite",
    "h2": "H2",
}
EMBEDDED = ("sqlite", "h2")
_COMPOSE_FILE = re.compile(r"(docker-)?compose([.-].+)?\.ya?ml")


def named_by(names: Iterable[str]) -> list[Database]:
    """The databases that these drivers, images or URL schemes stand for."""
    lines = "\n".join(names)
    return [database for database, known in _NAMES.items() if re.search(f"(?m)^({known})$", lines)]


def first_named_by(names: Iterable[str]) -> Database:
    return next(iter(named_by(names)), "")


def in_compose_files(tree: Tree) -> tuple[Database, str]:
    """The database that the topmost compose file with one starts, and that file."""
    paths = [
        join(folder, name)
        for folder, names in tree.folders.items()
        if folder.count("/") < 3 and not is_aside(folder)
        for name in names
        if _COMPOSE_FILE.fullmatch(name)
    ]
    for path in sorted(paths, key=lambda path: (path.count("/"), len(path)))[:5]:
        services = [
            entry for content in read_yaml(tree, path) for entry in table(content, "services").values()
        ]
        images = (re.sub(r"[:@][^/]*$", "", text(service, "image")) for service in services)
        if database := first_named_by(piece for image in images for piece in image.split("/")[-2:]):
            return database, path
    return "", ""
