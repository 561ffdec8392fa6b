"""Finds the formatter that a project uses for a file. Nothing is ever installed or downloaded."""

import os
import re
import shlex
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from runtime import git, globs
from runtime.files import text_or_nothing
from runtime.workspace import Workspace

_SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".json", ".jsonc", ".css")
_PAGES = (".scss", ".less", ".html", ".vue", ".svelte", ".md", ".mdx", ".yaml", ".yml", ".graphql")
_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "gradle/libs.versions.toml")
_VIRTUAL_ENVIRONMENTS = (".venv/bin", "venv/bin", ".venv/Scripts", "venv/Scripts")


class Formatter(NamedTuple):
    name: str
    program: str | None  # None: the project uses it, but it is not installed
    arguments: list[str]
    folder: Path
    filters: bool = False  # from standard input to standard output, not in place


class _Surroundings:
    """The folders from a file up to the top of its repository, nearest first."""

    def __init__(self, path: Path, workspace: Workspace) -> None:
        top = git.top_level(workspace.root) or workspace.root
        self.path, self.search_path = path, workspace.env.get("PATH")
        self.folders = [folder for folder in path.parents if folder.is_relative_to(top)]

    def holding(self, *patterns: str) -> Path | None:
        return next((each for each in self.folders if any(any(each.glob(name)) for name in patterns)), None)

    def saying(self, pattern: str, *names: str) -> Path | None:
        files = ((folder, folder / name) for folder in self.folders for name in names)
        return next((folder for folder, file in files if re.search(pattern, text_or_nothing(file))), None)

    def local(self, name: str, *places: str) -> str | None:
        return shutil.which(name, path=os.pathsep.join(str(f / p) for f in self.folders for p in places))

    def on_path(self, name: str) -> str | None:
        return shutil.which(name, path=self.search_path)


def for_file(name: str, workspace: Workspace) -> Formatter | None:
    near = _Surroundings(workspace.root / name, workspace)
    for pattern, command in workspace.config.format.commands.items():
        if globs.matches(name, [pattern]):
            return _configured(shlex.split(command), near, workspace.root)
    found = (find(near) for suffixes, find in _KNOWN if name.endswith(suffixes))
    return next(filter(None, found), None)


def _configured(words: list[str], near: _Surroundings, root: Path) -> Formatter | None:
    if not words:
        return None
    program = near.on_path(str(root / words[0]) if "/" in words[0] else words[0])
    return Formatter(words[0], program, [*words[1:], str(near.path)], root)


def _biome(near: _Surroundings) -> Formatter | None:
    folder = near.holding("biome.json", "biome.jsonc")
    arguments = ["format", "--write", "--no-errors-on-unmatched", str(near.path)]
    return Formatter("Biome", near.local("biome", "node_modules/.bin"), arguments, folder) if folder else None


def _prettier(near: _Surroundings) -> Formatter | None:
    # Being in node_modules is not enough: other packages bring it along.
    folder = near.holding(".prettierrc*", "prettier.config.*") or near.saying('"prettier"', "package.json")
    if not folder:
        return None
    program, arguments = near.local("prettier", "node_modules/.bin"), ["--write", "--ignore-unknown"]
    return Formatter(
        "Prettier", program, [*arguments, str(near.path)], near.holding(".prettierignore") or folder
    )


def _python(near: _Surroundings) -> Formatter | None:
    # A project with both formats with Black and lints with Ruff.
    if folder := near.saying(r"\[tool\.black]|id: *black\b", "pyproject.toml", ".pre-commit-config.yaml"):
        name, arguments = "black", ["--quiet"]
    elif folder := near.holding("ruff.toml", ".ruff.toml") or near.saying(r"\[tool\.ruff", "pyproject.toml"):
        name, arguments = "ruff", ["format", "--no-cache", "--force-exclude"]
    else:
        return None
    program = near.local(name, *_VIRTUAL_ENVIRONMENTS) or near.on_path(name)
    return Formatter(name.capitalize(), program, [*arguments, str(near.path)], folder)


def _gofmt(near: _Surroundings) -> Formatter:
    return Formatter("gofmt", near.on_path("gofmt"), ["-w", str(near.path)], near.path.parent)


def _rustfmt(near: _Surroundings) -> Formatter:
    manifests = "\n".join(text_or_nothing(folder / "Cargo.toml") for folder in near.folders)
    edition = re.search(r"(?m)^\s*edition\s*=\s*[\"'](\d+)", manifests)
    # Given a path, rustfmt would also format every module that the file declares.
    arguments = ["--edition", edition[1]] if edition else []
    return Formatter("rustfmt", near.on_path("rustfmt"), arguments, near.path.parent, filters=True)


def _spotless(near: _Surroundings) -> Formatter | None:
    if folder := near.saying(r"spotless", *_GRADLE_FILES):
        tool, wrapper = "gradle", "gradlew"
        folder = near.holding("settings.gradle*") or folder
        arguments = ["spotlessApply", f"-PspotlessIdeHook={near.path}"]
    elif near.saying("spotless-maven-plugin", "pom.xml") and (folder := near.holding("pom.xml")):
        tool, wrapper = "mvn", "mvnw"
        # The option takes regular expressions, separated by commas.
        pattern = re.sub(r"[^\w/]", lambda found: f"\\x{{{ord(found[0]):x}}}", str(near.path))
        arguments = ["--non-recursive", "spotless:apply", f"-DspotlessFiles={pattern}"]
    else:
        return None
    arguments = ["--offline", "--quiet", *arguments]
    if home := near.holding(wrapper):
        return Formatter("Spotless", near.on_path("sh"), [(home / wrapper).as_posix(), *arguments], folder)
    return Formatter("Spotless", near.on_path(tool), arguments, folder)


_KNOWN: list[tuple[tuple[str, ...], Callable[[_Surroundings], Formatter | None]]] = [
    (_SCRIPTS, _biome),
    (_SCRIPTS + _PAGES, _prettier),
    ((".py", ".pyi"), _python),
    ((".go",), _gofmt),
    ((".rs",), _rustfmt),
    ((".java", ".kt", ".kts"), _spotless),
]
