"""What the doctor's checks look at. Each part is read when it is first needed, and may raise."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from runtime import config
from runtime.errors import HarnessError
from runtime.selftest.settings import Settings
from scaffolder import answers, rendering, state
from scaffolder.answers import Answers
from scaffolder.state import State


@dataclass
class Installation:
    root: Path
    env: Mapping[str, str]
    settings: list[Settings]

    @cached_property
    def answers_file(self) -> str:
        if not (name := answers.find(self.root)):
            raise HarnessError(
                "the answers file is missing. Restore it from git. If an install or an uninstall was "
                "interrupted, run that command again."
            )
        return name

    @cached_property
    def context(self) -> Answers:
        return rendering.context_of(answers.load(self.root / self.answers_file))

    @cached_property
    def verify(self) -> str:
        """The command in force: the team's config can replace the answer."""
        return config.load(self.root)[0].project.verify

    @cached_property
    def state(self) -> State:
        return state.required(self.root)

    @cached_property
    def paths(self) -> list[str]:
        names = {*self.state.paths, answers.find(self.root) or ""}
        return sorted(name for name in names if (self.root / name).is_file())
