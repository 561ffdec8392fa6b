"""What installation learned about the project."""

from typing import Literal, NamedTuple

ProjectType = Literal[
    "nextjs", "react", "node-api", "node", "python", "rust", "go", "shell", "java", "kotlin", "other"
]


class ProjectFacts(NamedTuple):
    type: ProjectType = "other"
    verify: str = ""
    base_package: str = ""

    @property
    def is_jvm(self) -> bool:
        return self.type in ("java", "kotlin")
