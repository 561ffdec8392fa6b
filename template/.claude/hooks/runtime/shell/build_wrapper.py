"""Where a build has a wrapper, the command that should be run in place of a global `mvn` or `gradle`."""

import os
import shlex
from pathlib import Path
from typing import NamedTuple

from runtime import git
from runtime.shell.command import UNKNOWN, Command, options
from runtime.workspace import Workspace


class _Tool(NamedTuple):
    name: str
    wrapper: str
    build_files: tuple[str, ...]
    project_options: str


_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
_TOOLS = {
    "gradle": _Tool("Gradle", "gradlew", _GRADLE_FILES, "-p --project-dir"),
    "mvn": _Tool("Maven", "mvnw", ("pom.xml",), "-f --file"),
}
_ASKS_FOR_THE_VERSION = (("-v",), ("-version",), ("--version",))
_AS_GRADLE = {"clean": "clean", "compile": "classes", "test": "test", "verify": "check", "package": "build"}
_AS_GRADLE |= {"install": "build", "spring-boot:run": "bootRun", "dependency:tree": "dependencies"}
_AS_MAVEN = {task: goal for goal, task in reversed(_AS_GRADLE.items())}


def refusal(command: Command, workspace: Workspace) -> str:
    tool = _TOOLS.get(command.program)
    if not tool or not command.cwd or command.arguments in _ASKS_FOR_THE_VERSION:
        return ""
    top = git.top_level(workspace.root) or workspace.root
    cwd = Path(os.path.realpath(command.cwd))
    project = options(command.arguments, tool.project_options, attached="-D -P").value(
        *tool.project_options.split()
    )
    # Maven's -pl and -fae are words of their own, not -p or -f with a value.
    named = command.path(project or "")
    start = Path(os.path.realpath(named)) if named and os.path.exists(named) else cwd
    folders = [folder for folder in (start, *start.parents) if folder.is_relative_to(top)]
    if _is_the_projects_own(command, top):
        return ""
    if wrapper := _nearest(folders, tool.wrapper):
        if "wrapper" in command.arguments and _lacks_its_jar(wrapper):
            return ""
        right = _spelled(wrapper, cwd, command.arguments)
        return f"Use the wrapper, which pins this project's {tool.name} version. Run: {right}"
    other = next(each for each in _TOOLS.values() if each is not tool)
    wrapper = _nearest(folders, other.wrapper)
    if not wrapper or _nearest(folders, *tool.build_files) or _needs_no_project(command):
        return ""
    tasks = _AS_GRADLE if other.name == "Gradle" else _AS_MAVEN
    same = list(dict.fromkeys(tasks[word] for word in command.arguments if word in tasks))
    right = _spelled(wrapper, cwd, tuple(same)) + ("" if same else " <task>")
    return f"This project is built with {other.name}, not {tool.name}. Run: {right}"


def _nearest(folders: list[Path], *names: str) -> Path | None:
    return next(
        (folder / name for folder in folders for name in names if os.path.isfile(folder / name)), None
    )


def _is_the_projects_own(command: Command, top: Path) -> bool:
    path = command.path(command.words[0]) if "/" in command.words[0] else None
    return path is not None and path.is_relative_to(top)


def _lacks_its_jar(wrapper: Path) -> bool:
    """Only a global Gradle can mend a wrapper whose jar was never committed."""
    folder = wrapper.parent / "gradle/wrapper"
    return (folder / "gradle-wrapper.properties").exists() and not (folder / "gradle-wrapper.jar").exists()


def _needs_no_project(command: Command) -> bool:
    """Such as starting a move to the other build tool."""
    return bool({"init", "archetype:generate", "dependency:get"} & set(command.arguments))


def _spelled(wrapper: Path, cwd: Path, arguments: tuple[str, ...]) -> str:
    name = Path(os.path.relpath(wrapper, cwd)).as_posix()
    words = [name if name.startswith("../") else f"./{name}", *arguments]
    shell = [] if os.access(wrapper, os.X_OK) else ["sh"]
    return shlex.join([*shell, *words]).replace(UNKNOWN, "...")
