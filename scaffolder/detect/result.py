"""What detection finds. Paths are POSIX and relative to the project's root, which is "".

Text that is not known is empty.
"""

from typing import Literal, NamedTuple

from runtime.config.project import ProjectType

Database = Literal["", "postgresql", "mysql", "mariadb", "oracle", "sqlserver", "mongodb", "sqlite", "h2"]
Purpose = Literal["build", "test", "lint", "typecheck", "run"]
MigrationTool = Literal["", "flyway", "liquibase"]


class Component(NamedTuple):
    """One item of the stack, such as Spring Boot 3.4.1."""

    name: str
    version: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip()


class Command(NamedTuple):
    """A shell line that works from the project's root."""

    purpose: Purpose
    line: str


class Module(NamedTuple):
    """A Gradle project or a Maven module."""

    name: str  # ":shop:core" (the root is ":"), or the artifactId
    folder: str
    build_file: str  # empty for a Gradle project that its parent configures
    source_folders: tuple[str, ...] = ()  # production only, such as "core/src/main/java"
    languages: tuple[str, ...] = ()  # "java" and "kotlin", the one with more files first
    depends_on: tuple[str, ...] = ()  # names of modules, without test-only dependencies
    layered: bool = False


class JvmBuild(NamedTuple):
    folder: str
    build_tool: Literal["", "gradle", "maven"]  # empty for Ant, Bazel or no build at all
    build_file: str  # empty if there is only a settings file
    dsl: Literal["", "groovy", "kotlin"] = ""
    wrapper: str = ""  # such as "backend/gradlew"
    languages: tuple[str, ...] = ()
    modules: tuple[Module, ...] = ()  # the root first
    java_version: str = ""
    kotlin_version: str = ""
    spring_boot_version: str = ""
    base_package: str = ""
    layer_packages: dict[str, tuple[str, ...]] = {}  # noqa: RUF012  the outermost packages of each layer
    proposed_patterns: dict[str, tuple[str, ...]] = {}  # noqa: RUF012  by layer, or "unlayered"
    migration_tool: MigrationTool = ""
    migration_folder: str = ""
    android: bool = False
    jpa: bool = False
    lombok: bool = False
    archunit: bool = False
    archunit_version: str = ""


class Part(NamedTuple):
    """One project of the repository. A workspace or a multi-module build is one part."""

    folder: str
    type: ProjectType
    name: str = ""
    verify: str = ""
    stack: tuple[Component, ...] = ()
    commands: tuple[Command, ...] = ()
    database: Database = ""
    members: tuple[str, ...] = ()  # the folders of a workspace's packages
    source_files: int = 0
    evidence: tuple[str, ...] = ()
    jvm: JvmBuild | None = None
    tooling: bool = False  # a manifest that only brings tools; never among a Detection's parts


class Detection(NamedTuple):
    type: ProjectType
    name: str
    empty: bool = False
    verify: str = ""  # covers every part
    stack: tuple[Component, ...] = ()
    commands: tuple[Command, ...] = ()
    database: Database = ""
    evidence: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # what could not be read, and why
    parts: tuple[Part, ...] = ()  # the one that gave the type first
    jvm: JvmBuild | None = None  # set when the type is java or kotlin

    @property
    def base_package(self) -> str:
        return self.jvm.base_package if self.jvm else ""


def build_of(detection: Detection) -> JvmBuild | None:
    """The one that gave the project its type, or else that of a part, for a user who chose that type."""
    return detection.jvm or next((part.jvm for part in detection.parts if part.jvm), None)
