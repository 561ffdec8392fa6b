"""The commands of a Gradle or Maven build."""

import os
import posixpath
import re

from scaffolder.detect.jvm.declared import Declared
from scaffolder.detect.lines import quote
from scaffolder.detect.manifests import read_properties
from scaffolder.detect.result import JvmBuild, Purpose
from scaffolder.detect.tree import Tree, join, parent, relative

WRAPPERS = {"gradle": "gradlew", "maven": "mvnw"}
_RUNNERS = {
    r"org\.springframework\.boot:(spring-boot-maven-plugin)?": ("bootRun", "spring-boot:run"),
    r"io\.quarkus.*:(quarkus-maven-plugin)?": ("quarkusDev", "quarkus:dev"),
}


def wrapper(tree: Tree, folder: str, build_tool: str) -> str:
    """The build's own, or else the nearest one above it."""
    if not build_tool:
        return ""
    own = tree.first(folder, [WRAPPERS[build_tool]])
    return own if own or not folder else wrapper(tree, parent(folder), build_tool)


def tool_version(tree: Tree, build: JvmBuild) -> str:
    """The version that the wrapper downloads."""
    home = "gradle" if build.build_tool == "gradle" else ".mvn"
    properties = read_properties(
        tree, join(build.folder, home, f"wrapper/{build.build_tool}-wrapper.properties")
    )
    found = re.search(r"-(\d[\w.-]*)-(bin|all)\.zip$", properties.get("distributionUrl", ""))
    return found[1] if found else ""


def lines(tree: Tree, build: JvmBuild, declared: Declared) -> tuple[str, dict[Purpose, str]]:
    """The verify line and the others, all for the build's folder."""
    if not build.build_tool:
        return "", {}
    program = _program(tree, build)
    run = _run(build, declared)
    others: dict[Purpose, str] = {"test": f"{program} test", "run": run and f"{program} {run}"}
    if build.build_tool == "maven":
        return f"{program} verify", {"build": f"{program} package", **others}
    return f"{program} check", {"build": f"{program} build", **others}


def _program(tree: Tree, build: JvmBuild) -> str:
    if not build.wrapper:
        return "mvn" if build.build_tool == "maven" else "gradle"
    path = posixpath.relpath(f"/{build.wrapper}", f"/{build.folder}")
    path = path if "/" in path else f"./{path}"
    # A wrapper that was committed from Windows has no executable bit.
    return path if os.access(tree.root / build.wrapper, os.X_OK) else f"bash {path}"


def _run(build: JvmBuild, declared: Declared) -> str:
    """Only where one module is the application."""
    with_code = {module.folder: module for module in build.modules if module.source_folders}
    for plugin, (task, goal) in _RUNNERS.items():
        folders = {found.folder for found in declared.used(plugin) if found.use == "plugin"}
        if len(build.modules) == 1 and folders:
            return task if build.build_tool == "gradle" else goal
        if len(applications := folders & with_code.keys()) == 1:
            module = with_code[applications.pop()]
            if build.build_tool == "gradle":
                return quote(f"{module.name.rstrip(':')}:{task}")
            if not module.depends_on:  # Maven would look for the others in the local repository
                return f"-pl {quote(join(relative(module.folder, build.folder)) or '.')} {goal}"
    return ""
