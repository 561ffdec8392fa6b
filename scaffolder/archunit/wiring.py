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
from scaffolder.changes import Change
from scaffolder.detect.result import JvmBuild
from scaffolder.merger import Record


class Wiring(NamedTuple):
    changes: list[Change]
    records: dict[str, Record]  # by build file, for the merge state


def is_wired(records: dict[str, Record]) -> bool:
    return any(edits.KEY in record for record in records.values())


def wire(root: Path, jvm: JvmBuild | None, context: Answers) -> Wiring:
    wiring = Wiring([], {})
    for build in survey.builds if (survey := _survey(root, jvm, context)) else ():
        path = root / build.build_file
        text = read_verbatim(path) if path.exists() else ""
        edited, record = edits.apply(text, _edits(build, text))
        wiring.records[build.build_file] = {"created": not path.exists(), **record}
        if edited != text:
            wiring.changes.append(Change.verbatim(build.build_file, edited))
    return wiring


def missing(root: Path, jvm: JvmBuild | None, context: Answers) -> dict[str, str]:
    """The lines that each build file still lacks."""
    records = wire(root, jvm, context).records
    return {
        name: "".join(edit["added"] for edit in record[edits.KEY]).strip("\n")
        for name, record in records.items()
        if record[edits.KEY]
    }


def advice(root: Path, jvm: JvmBuild | None, context: Answers, update_command: str) -> str:
    """For a build that was left alone. Empty if nothing but the user's own answer stood in the way."""
    heading = "The ArchUnit gate is NOT installed, so only the hooks check the rules."
    if not (survey := _survey(root, jvm, context)):
        return f"{heading} It needs a Gradle or Maven build."
    if not (reasons := obstacles(survey)):
        return ""
    lines = [
        heading,
        f"{survey.build_file} was left alone because {', and '.join(reasons)}.",
        f"To add the gate, see to that, commit, and run `{update_command} -d archunit=true`.",
        "That writes its sources, and adds these lines unless you have:",
    ]
    for build in survey.builds:
        lines += ["", f"  {build.build_file}", textwrap.indent(_addition(build).rstrip(), "    ")]
    return "\n".join(lines)


def _edits(build: Survey, text: str) -> list[edits.Edit]:
    if build.is_maven:
        project = pom.parse(text)
        return maven.edits(text, project, needs_of(build)) if project else []
    return [] if gradle.RECORD in text else gradle.edits(text, needs_of(build), _place(build))


def _addition(build: Survey) -> str:
    if build.is_maven:
        return maven.addition(needs_of(build))
    return gradle.addition(build.read(build.build_file), needs_of(build), _place(build))


def _survey(root: Path, jvm: JvmBuild | None, context: Answers) -> Survey | None:
    """Of the module that the answers name."""
    if not (jvm and jvm.build_tool):
        return None
    hosts = (module for module in jvm.modules if module.folder == context["archunit_module"])
    return next((Survey(root, jvm, module) for module in hosts), None)


def _place(survey: Survey) -> gradle.Place:
    to_root = posixpath.relpath(".", survey.module.folder or ".")
    return gradle.Place(
        kotlin_dsl=survey.build_file.endswith(".kts"),
        to_root="" if to_root == "." else f"{to_root}/",
        multi_module=len(survey.jvm.modules) > 1,
    )
