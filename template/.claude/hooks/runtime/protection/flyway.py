"""Flyway's versioned migrations, and the version that comes next."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

_VERSIONED = re.compile(r"V(\d+(?:[._]\d+)*)__.*\.(sql|java|kt)", re.ASCII)
_DATE = re.compile(r"20\d\d[._]?(?:0[1-9]|1[0-2])[._]?(?:0[1-9]|[12]\d|3[01])")
_DIGITS_OF_A_TIME = (4, 6, 9)
_VENDORS = {"db2", "derby", "h2", "hsqldb", "mariadb", "mssql", "mysql", "oracle", "postgres", "postgresql"}
_VENDORS |= {"sqlite", "sqlserver"}


def is_versioned(file_name: str) -> bool:
    return file_name.endswith(".sql") and bool(_VERSIONED.fullmatch(file_name))


def next_migration(path: Path, root: Path) -> Path:
    """The file to create in place of changing the migration `path`."""
    names = (path.name, *_same_history(path, root))
    version = next_version(found[1] for name in names if (found := _VERSIONED.fullmatch(name)))
    return path.with_name(f"V{version}__<description>.sql")


def next_version(versions: Iterable[str]) -> str:
    """The version after the highest, written in its style."""
    latest = max(versions, key=_numbers)
    if date := _DATE.match(latest):
        rest = latest[date.end() :]
        clock = iter(time.strftime("%Y%m%d%H%M%S000"))
        if sum(map(str.isdigit, rest)) in _DIGITS_OF_A_TIME:
            today = re.sub(r"\d", lambda _: next(clock), latest)
        else:
            first_of_the_day = re.sub(r"\d+", lambda counter: "1".zfill(len(counter[0])), rest)
            today = re.sub(r"\d", lambda _: next(clock), date[0]) + first_of_the_day
        if _numbers(today) > _numbers(latest):
            return today
    return re.sub(r"\d+$", lambda last: str(int(last[0]) + 1).zfill(len(last[0])), latest)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.split(r"[._]", version)]


def _same_history(path: Path, root: Path) -> Iterator[str]:
    """Flyway reads a location with its sub-folders and its classes, but only one database's folder."""
    folders = (folder for folder in path.parents if root in folder.parents)
    location = next((folder for folder in folders if folder.name in ("migration", "migrations")), path.parent)
    others = _VENDORS - set(path.parts) if _VENDORS & set(path.relative_to(location).parts) else set()
    kinds = ("resources", "java", "kotlin")
    for top in {location.as_posix().replace("/src/main/resources/", f"/src/main/{kind}/") for kind in kinds}:
        for _, inner, files in os.walk(top):
            inner[:] = [] if location == root else [name for name in inner if name not in others]
            yield from files
