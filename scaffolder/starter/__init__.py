"""The Spring Boot project that an empty folder becomes. It is written once, and is then the team's."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import jinja2

from runtime.errors import HarnessError
from scaffolder.starter import stack

_FILES = Path(__file__).parent / "files"
_RESOURCES = "src/main/resources"


def files(answers: Mapping[str, Any]) -> dict[str, str]:
    """The text of each file, by its path in the project."""
    if not answers["base_package"]:
        raise HarnessError("a new project needs a base_package: Spring Boot cannot start in the default one.")
    if not re.fullmatch(r"[3-9]\.\d+\.\d+[\w.-]*", answers["spring_boot_version"]):
        raise HarnessError(
            f"spring_boot_version must be a full version from 3 on, such as {stack.SPRING_BOOT}."
        )
    if not (answers["java_version"].isdecimal() and int(answers["java_version"]) >= 17):
        raise HarnessError("java_version must be a whole number from 17 on, which Spring Boot needs.")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FILES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    values = _values(answers)
    return {
        path: environment.get_template(f"{name}.jinja").render(values)
        for name, path in (*_build_files(values), *_sources(values), *_resources(values))
    }


def _values(answers: Mapping[str, Any]) -> dict[str, Any]:
    artifact = re.sub(r"[^a-z0-9]+", "-", answers["project_name"].lower()).strip("-") or "app"
    package = answers["markers_package" if answers["language"] == "java" else "kotlin_markers_package"]
    return {
        **answers,
        **stack.details(answers, artifact),
        "artifact": artifact,
        "group": re.sub(r"[^\w.]", "_", answers["base_package"], flags=re.ASCII),
        "package": package.removesuffix(".shared.ddd"),
        "test_sources": f"src/test/{answers['language']}",
        "migrations": answers["migration_folder"].removeprefix(f"{_RESOURCES}/"),
    }


def _build_files(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    if values["build_tool"] == "maven":
        return [("pom.xml", "pom.xml")]
    suffix = "" if values["build_dsl"] == "groovy" else ".kts"
    return [(name, name + suffix) for name in ("settings.gradle", "build.gradle")]


def _sources(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    parts = {"main": "source_folder", "database" if values["store"] else "memory": "source_folder"}
    parts["test"] = "test_sources"
    if values["store"] != "mongodb":  # which has no in-memory stand-in
        parts["integration"] = "test_sources"
    for part, answer in parts.items():
        folder = _FILES / values["language"] / part
        for path in sorted(folder.rglob("*.jinja")):
            name = path.relative_to(folder).as_posix().removesuffix(".jinja")
            target = f"{values[answer]}/{values['base_package'].replace('.', '/')}/{name}"
            yield f"{values['language']}/{part}/{name}", target


def _resources(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield "application.properties", f"{_RESOURCES}/application.properties"
    folder = values["migration_folder"]
    if values["migration_tool"] == "flyway":
        yield "orders.sql", f"{folder}/V1__create_orders.sql"
    elif values["migration_tool"] == "liquibase":
        yield "db.changelog-master.yaml", f"{folder}/db.changelog-master.yaml"
        yield "orders.sql", f"{folder}/changes/001-create-orders.sql"
