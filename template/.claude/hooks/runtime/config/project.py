"""What installation learned about the project."""

from typing import NamedTuple


class ProjectFacts(NamedTuple):
    type: str = "other"
    verify: str = ""
    base_package: str = ""

    @property
    def is_jvm(self) -> bool:
        return self.type in ("java", "kotlin")
