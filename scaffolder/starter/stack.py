"""The libraries and settings that follow from the chosen stack."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from runtime.files import read_text

JAVA = "21"
SPRING_BOOT = "4.2.0"
KOTLIN = "2.3.21"

_STARTER = "org.springframework.boot:spring-boot-starter-"


class _Database(NamedTuple):
    url: str
    driver: str = ""
    flyway_module: str = ""


_DATABASES = {
    "postgresql": _Database(
        "jdbc:postgresql://localhost/{}", "org.postgresql:postgresql", "database-postgresql"
    ),
    "mysql": _Database("jdbc:mysql://localhost/{}", "com.mysql:mysql-connector-j", "mysql"),
    "mariadb": _Database("jdbc:mariadb://localhost/{}", "org.mariadb.jdbc:mariadb-java-client", "mysql"),
    "oracle": _Database(
        "jdbc:oracle:thin:@localhost/{}", "com.oracle.database.jdbc:ojdbc11", "database-oracle"
    ),
    "sqlserver": _Database(
        "jdbc:sqlserver://localhost;databaseName={}", "com.microsoft.sqlserver:mssql-jdbc", "sqlserver"
    ),
    "sqlite": _Database("jdbc:sqlite:{}.db", "org.xerial:sqlite-jdbc"),
    "h2": _Database("jdbc:h2:mem:{}", "com.h2database:h2"),
    "mongodb": _Database("mongodb://localhost/{}"),
    "": _Database(""),
}


def details(answers: Mapping[str, Any], artifact: str) -> dict[str, Any]:
    database = _DATABASES[answers["database"]]
    store = "jpa" if database.driver else answers["database"]
    chosen = {
        "store": store,
        "boot4": not answers["spring_boot_version"].startswith("3."),
        "migration_tool": answers["migration_tool"] if store == "jpa" else "",
    }
    return {
        **chosen,
        "url": database.url.format(artifact.replace("-", "_")),
        "kotlin_plugins": ["spring", "jpa"] if store == "jpa" else ["spring"],
        "libraries": list(_libraries({**answers, **chosen}, database)),
    }


def _libraries(stack: Mapping[str, Any], database: _Database) -> Iterator[tuple[str, str]]:
    """Each with its Maven scope. Spring Boot manages every version."""
    yield "compile", _STARTER + ("webmvc" if stack["boot4"] else "web")
    if stack["language"] == "kotlin":
        jackson = "tools.jackson" if stack["boot4"] else "com.fasterxml.jackson"
        yield "compile", "org.jetbrains.kotlin:kotlin-reflect"
        yield "compile", f"{jackson}.module:jackson-module-kotlin"
    if stack["store"]:
        yield "compile", f"{_STARTER}data-{stack['store']}"
    if tool := stack["migration_tool"]:
        core = {"flyway": "org.flywaydb:flyway-core", "liquibase": "org.liquibase:liquibase-core"}[tool]
        yield "compile", _STARTER + tool if stack["boot4"] else core
    if tool == "flyway" and database.flyway_module:
        yield "runtime", f"org.flywaydb:flyway-{database.flyway_module}"
    if stack["database"] == "sqlite":
        yield "runtime", "org.hibernate.orm:hibernate-community-dialects"
    if database.driver:
        yield "runtime", database.driver
    yield "test", _STARTER + "test"
    if database.driver and stack["database"] != "h2":
        yield "test", _DATABASES["h2"].driver


def advice_on_jdk(wanted: str) -> str:
    """Empty unless the JDK that would build the project is too old for it."""
    java = shutil.which("java", path=os.path.join(home, "bin") if (home := os.getenv("JAVA_HOME")) else None)
    release = Path(java).resolve().parent.parent / "release" if java else None
    found = release and release.is_file() and re.search(r'JAVA_VERSION="(?:1\.)?(\d+)', read_text(release))
    if not found or int(found[1]) >= int(wanted):
        return ""
    return (
        f"The project is for Java {wanted}, and the JDK here is {found[1]}. Install JDK {wanted}, or lower\n"
        "the version in the build file, to 17 at least. `-d java_version=17` starts a project that way."
    )
