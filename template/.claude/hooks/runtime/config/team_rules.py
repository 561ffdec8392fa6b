"""A team's own rules."""

import re
from typing import Literal, NamedTuple

from runtime import catalogue
from runtime.config.schema import unknown
from runtime.findings import Severity

# Every language of the parser, which panics on any other name.
SUFFIXES = {
    "bash": (".sh", ".bash"),
    "c": (".c", ".h"),
    "cpp": (".cc", ".cpp", ".cxx", ".hh", ".hpp"),
    "csharp": (".cs",),
    "css": (".css",),
    "dart": (".dart",),
    "elixir": (".ex", ".exs"),
    "go": (".go",),
    "haskell": (".hs",),
    "hcl": (".hcl", ".tf"),
    "html": (".html", ".htm"),
    "java": (".java",),
    "javascript": (".js", ".jsx", ".mjs", ".cjs"),
    "json": (".json",),
    "kotlin": (".kt", ".kts"),
    "lua": (".lua",),
    "markdown": (".md",),
    "nix": (".nix",),
    "php": (".php",),
    "python": (".py", ".pyi"),
    "ruby": (".rb",),
    "rust": (".rs",),
    "scala": (".scala",),
    "solidity": (".sol",),
    "swift": (".swift",),
    "tsx": (".tsx",),
    "typescript": (".ts", ".mts", ".cts", ".tsx"),
    "yaml": (".yml", ".yaml"),
    "zig": (".zig",),
}


class TeamRule(NamedTuple):
    id: str
    message: str
    why: str = ""
    fix: str = ""
    paths: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    layers: tuple[Literal["domain", "application", "infrastructure", "presentation"], ...] = ()
    language: str = ""
    pattern: str = ""
    regex: str = ""
    severity: Severity = "block"

    def problem(self) -> str:
        return self._naming_problem() or self._scope_problem() or self._search_problem()

    def _naming_problem(self) -> str:
        if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", self.id):
            return f"the id {self.id!r} must be lower-case words joined by hyphens, such as 'no-console'."
        if self.id in catalogue.rule_ids():
            return f"{self.id!r} is the id of a built-in rule. Choose another."
        return "" if self.message.strip() else "the message is empty."

    def _scope_problem(self) -> str:
        if self.language and self.language not in SUFFIXES:
            return unknown("language", self.language, SUFFIXES)
        if self.layers and self.language not in ("", "java", "kotlin"):
            return "only Java and Kotlin files have layers. Use paths."
        if not (self.language or self.paths or self.layers):
            return "needs a scope: language, paths or layers."
        return ""

    def _search_problem(self) -> str:
        if bool(self.pattern.strip()) == bool(self.regex):
            return "needs either a pattern or a regex."
        if self.pattern and not self.language:
            return "a pattern needs a language."
        try:
            matches_anything = bool(self.regex) and re.compile(self.regex).match("")
        except (re.error, OverflowError, RecursionError) as error:
            return f"the regex is invalid: {error}."
        return "the regex matches empty text, so it would match every file." if matches_anything else ""
