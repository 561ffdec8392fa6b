"""Settings of `scaffolder github`."""

from typing import Literal, NamedTuple


class Github(NamedTuple):
    level: Literal[1, 2, 3] = 1
    max_issues: int = 150  # a run; GitHub allows about 500 writes an hour
    max_cost_usd: int = 10  # a run
    roadmap: str = "ROADMAP.md"
    prepare: str = ""  # installs the dependencies in a fresh checkout; detected if empty
    verify_minutes: int = 30
    pass_env: tuple[str, ...] = ()  # variables that look secret, and that the build needs all the same

    def problem(self) -> str:
        if min(self.max_issues, self.max_cost_usd, self.verify_minutes) < 1:
            return "max_issues, max_cost_usd and verify_minutes must be at least 1."
        if not self.roadmap.endswith(".md") or {"", ".", ".."} & set(self.roadmap.split("/")):
            return "roadmap must name a .md file inside the project, such as docs/roadmap.md."
        return ""
