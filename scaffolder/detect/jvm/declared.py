"""What a build declares, in the same terms for Gradle and Maven."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from scaffolder.detect.result import Module

# "managed" only fixes a version: a BOM, a constraint, a parent or a plugin that is not applied.
Use = Literal["main", "test", "managed", "plugin"]


class Dependency(NamedTuple):
    group: str  # or a Gradle plugin's id
    artifact: str
    version: str
    use: Use
    folder: str = ""  # of the module that declares it


class Declared(NamedTuple):
    build_tool: Literal["", "gradle", "maven"]
    manifest: str
    modules: list[Module]  # the root first
    dependencies: list[Dependency]
    name: str = ""
    group: str = ""
    java_version: str = ""

    def used(self, pattern: str) -> list[Dependency]:
        """What the build applies or compiles against, by a pattern for `group:artifact`."""
        return [found for found in self._matching(pattern) if found.use != "managed"]

    def version(self, pattern: str) -> str:
        return next((found.version for found in self._matching(pattern) if is_version(found.version)), "")

    def _matching(self, pattern: str) -> list[Dependency]:
        matches = re.compile(pattern).fullmatch
        return [found for found in self.dependencies if matches(f"{found.group}:{found.artifact}")]


def is_version(text: str) -> bool:
    return re.fullmatch(r"\d[\w.+-]*", text) is not None


def java_release(text: str) -> str:
    """`8` for `1.8` or `VERSION_1_8`, and `21` for `21` or `JVM_21`."""
    found = re.fullmatch(r"(?:.*(?:VERSION|JVM)_)?(?:1[._])?(\d\d?)(?:\.\d+)*", text)
    return found[1] if found else ""


def expand(text: str, placeholder: str, value_of: Callable[[str], str | None]) -> str:
    """Fills in placeholders, also those inside their values. An unknown one stays as it is."""
    for _ in range(5):
        if "$" not in text or len(text) > 1000:
            break
        text = re.sub(placeholder, lambda found: value_of(found[found.lastindex or 0]) or found[0], text)
    return text
