"""Chooses the one module whose tests run the gate, and says what its build needs."""

import posixpath
import shlex
from pathlib import Path
from typing import Literal, NamedTuple

from scaffolder.archunit import pom
from scaffolder.archunit.needs import Runner
from scaffolder.archunit.obstacles import obstacles
from scaffolder.archunit.runners import needs_of
from scaffolder.archunit.survey import Survey
from scaffolder.detect.result import JvmBuild, Module

_CHECKS_HEADERS = r"licenseHeader|[lL]icense-(maven|gradle)|hierynomus\.license|apache.rat|checkstyle"


class Plan(NamedTuple):
    module: str  # its folder
    test_folder: str
    runner: Runner
    safe: bool
    command: str  # runs only the gate, from the project's root
    header: str  # what a Java file has to start with to pass the build's checks


def plan(root: Path, jvm: JvmBuild) -> Plan:
    candidates = [Survey(root, jvm, module) for module in _candidates(root, jvm)]
    safe = next((survey for survey in candidates if not obstacles(survey)), None)
    chosen = safe or candidates[0]
    header = chosen.licence_header if chosen.declares(_CHECKS_HEADERS) else ""
    return Plan(
        chosen.module.folder,
        chosen.test_folder,
        needs_of(chosen).runner,
        safe is not None,
        _command(jvm, chosen.module),
        header,
    )


def _command(jvm: JvmBuild, module: Module) -> str:
    program = jvm.wrapper if "/" in jvm.wrapper else f"./{jvm.wrapper}"
    if jvm.build_tool == "maven":
        place = ["-f", jvm.build_file] if jvm.folder else []
        test = ["test", "-Dtest=DddArchitectureTest", "-Dsurefire.failIfNoSpecifiedTests=false"]
        return shlex.join([program if jvm.wrapper else "mvn", *place, *test])
    place = ["-p", jvm.folder] if jvm.folder else []
    test = [f"{module.name.rstrip(':')}:test", "--tests", "DddArchitectureTest"]
    return shlex.join([program if jvm.wrapper else "gradle", *place, *test])


def for_starter(build_tool: Literal["gradle", "maven"]) -> str:
    """The command for a project that is yet to be written."""
    wrapper = "mvnw" if build_tool == "maven" else "gradlew"
    return _command(JvmBuild("", build_tool, "", wrapper=wrapper), Module(":", "", ""))


def _candidates(root: Path, jvm: JvmBuild) -> list[Module]:
    """The best first. The gate reads the other modules' classes from disk, so they must come before it."""
    modules = _in_reactor_order(root, jvm) if jvm.build_tool == "maven" else list(jvm.modules)
    with_code = [module for module in modules if module.source_folders]
    if not with_code:
        return list(jvm.modules[:1]) or [Module(":", jvm.folder, jvm.build_file)]
    if jvm.build_tool == "maven":
        return with_code[-1:]

    def fitness(module: Module) -> tuple[bool, bool, int]:
        tested = (root / posixpath.join(module.folder, "src/test")).is_dir()
        return bool(module.build_file), tested, len(module.depends_on)

    return sorted(with_code, key=fitness, reverse=True)[:3]


def _in_reactor_order(root: Path, jvm: JvmBuild) -> list[Module]:
    waiting = {module.name: module for module in jvm.modules}
    ordered: list[Module] = []

    def visit(name: str) -> None:
        if module := waiting.pop(name, None):
            project = pom.parse(Survey(root, jvm, module).read(module.build_file))
            for dependency in project.all("dependencies/dependency") if project else ():
                visit(dependency.value("artifactId"))
            ordered.append(module)

    for module in jvm.modules:
        visit(module.name)
    return ordered
