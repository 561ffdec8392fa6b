"""Adds the gate's needs to the build, once, or says why not and what to add."""

import posixpath
import textwrap
from pathlib import Path
from typing import NamedTuple

from runtime.files import read_verbatim
from scaffolder.answers import Answers
from scaffolder.archunit import edits, gradle, maven, pom
from scaffolder.archunit.obstacles import obstacles
from scaffolder.archunit.runners import needs_of
from scaffolder.archunit.survey import Survey
from scaffolder.detect.result import JvmBuild


class Wiring(NamedTuple):
    build_file: str
    text: str
    edits: list[edits.Record]


def survey_of(root: Path, jvm: JvmBuild, context: Answers) -> Survey | None:
    """Of the module that the answers name."""
    hosts = (module for module in jvm.modules if module.folder == context["archunit_module"])
    return next((Survey(root, jvm, module) for module in hosts), None)


def wire(survey: Survey, context: Answers) -> Wiring:
    path = survey.root / survey.build_file
    text = read_verbatim(path) if path.exists() else ""
    needs = needs_of(survey)
    if survey.is_maven:
        project = pom.parse(text)
        wanted = maven.edits(text, project, needs) if project else []
    else:
        wanted = [] if gradle.RECORD in text else gradle.edits(text, needs, _place(survey, context))
    return Wiring(survey.build_file, *edits.apply(text, wanted))


def advice(survey: Survey, context: Answers, update_command: str) -> str:
    """For a build that was left alone. Empty if nothing but the user's own answer stood in the way."""
    reasons = list(obstacles(survey))
    if not reasons:
        return ""
    needs = needs_of(survey)
    script = survey.read(survey.build_file)
    lines = (
        maven.addition(needs) if survey.is_maven else gradle.addition(script, needs, _place(survey, context))
    )
    return (
        "The ArchUnit gate is NOT installed, so only the hooks check the rules.\n"
        f"{survey.build_file} was left alone because {', and '.join(reasons)}.\n"
        f"To add the gate, see to that, commit, and run `{update_command} -d archunit=true`.\n"
        "That writes its sources, and adds these lines unless you have:\n\n"
        + textwrap.indent(lines.rstrip(), "    ")
    )


def _place(survey: Survey, context: Answers) -> gradle.Place:
    to_root = posixpath.relpath(".", survey.module.folder or ".")
    packages = (context["archunit_package"], context["markers_package"])
    gate, markers = (package.replace(".", "/") for package in packages)
    return gradle.Place(
        kotlin_dsl=survey.build_file.endswith(".kts"),
        to_root="" if to_root == "." else f"{to_root}/",
        multi_module=sum(bool(module.source_folders) for module in survey.jvm.modules) > 1,
        our_files=(f"{gate}/DddArchitectureTest.java", f"{gate}/ddd/*", f"{markers}/*"),
    )
