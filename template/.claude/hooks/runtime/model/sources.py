"""What the rules may ask about the rest of the project. Each question is narrow, so it stays cheap."""

from collections.abc import Iterable
from typing import Protocol

from runtime.source.facts import SourceFile


class Sources(Protocol):
    """The production sources of every module."""

    def declaring(self, name: str) -> Iterable[SourceFile]:
        """The files whose `declared` has this qualified name. Most names asked for are in none."""

    def in_package(self, package: str) -> Iterable[SourceFile]:
        """The files of exactly this package."""

    def has_package(self, package: str) -> bool:
        """Whether exactly this package has a file."""

    def names_ending(self, suffix: str, under: str) -> Iterable[str]:
        """The `declared` names that end so, in the package `under` and below it."""

    def repositories_naming(self, name: str) -> Iterable[SourceFile]:
        """Among others, the files of a `*Repository` with this simple name as its stem or a type argument."""
