"""What installation learned about the project."""

from typing import Literal, NamedTuple


class ProjectFacts(NamedTuple):
    type: str = "other"
    verify: str = ""
    base_package: str = ""
    build_tool: Literal["", "gradle", "maven"] = ""
    migration_tool: Literal["", "flyway", "liquibase"] = ""
    migration_folder: str = ""

    @property
    def is_jvm(self) -> bool:
        return self.type in ("java", "kotlin")
