"""Adds the gate's needs to the build, once, or says why not and what to add."""

import posixpath
import textwrap
from pathlib import Path
from typing import NamedTuple

from scaffolder.answers import Answers
from scaffolder.archunit import edits, gradle, markers, maven, pom
from scaffolder.archunit.exemptions import exempt, exempt_from_their_rules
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
    return any(record.get(edits.GATE) for record in records.values())


def wire(root: Path, jvm: JvmBuild | None, context: Answers, records: dict[str, Record]) -> Wiring:
    """Adds to `records`, those of earlier edits. Without the gate, only linters are told of the markers."""
    draft = edits.Draft(root, records)
    for build in host.builds if context["archunit"] and (host := _survey(root, jvm, context)) else ():
        exempt(draft, build, context["archunit_package"])
        draft.apply(build.build_file, _edits(build, draft.text(build.build_file)), for_gate=True)
        draft.record(build.build_file)[edits.GATE] = True
    if jvm and jvm.build_tool:
        for home in markers.homes(root, jvm):
            for build in Survey(root, jvm, home).builds if "java" in home.languages else ():
                exempt(draft, build, "")
        packages = context["markers_package"], context["archunit_package"]
        for module in jvm.modules if jvm.archunit else ():
            exempt_from_their_rules(draft, Survey(root, jvm, module), *packages)
    return Wiring(draft.changes, draft.records)


def without_gate(records: dict[str, Record]) -> tuple[dict[str, Record], dict[str, Record]]:
    """The records to undo, and those that stay: what the markers need, and the other shared files."""
    builds = {name: record for name, record in records.items() if edits.KEY in record}
    going = {name: edits.part_of(record, for_gate=True) for name, record in builds.items()}
    staying = records | {name: edits.part_of(record, for_gate=False) for name, record in builds.items()}
    return going, {name: record for name, record in staying.items() if record.get(edits.KEY) != []}


def missing(root: Path, jvm: JvmBuild | None, context: Answers) -> dict[str, str]:
    """The lines that each build file still lacks."""
    builds = survey.builds if (survey := _survey(root, jvm, context)) else []
    lacking = {build.build_file: _edits(build, build.read(build.build_file)) for build in builds}
    return {
        name: "".join(edit.added for edit in found).strip("\n") for name, found in lacking.items() if found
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
        f"{survey.build_file} does not get it because {', and '.join(reasons)}.",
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
    return gradle.edits(text, needs_of(build), _place(build))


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
