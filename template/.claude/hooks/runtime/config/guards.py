"""Settings of the guards that run before an edit or a shell command."""

from typing import Literal, NamedTuple


class Protection(NamedTuple):
    paths: tuple[str, ...] = ()  # protected as well as migrations and .env files
    allow: tuple[str, ...] = ()  # never protected; wins over everything


class ForbiddenCommand(NamedTuple):
    command: str
    message: str
    decision: Literal["deny", "ask"] = "deny"

    def problem(self) -> str:
        words = self.command.split()
        if not words or not self.message.strip():
            return "command and message must not be blank."
        if {"|", "||", "&&", ";", ">"} & set(words):
            return "command must be one program and its arguments. Give each command an entry of its own."
        return ""
