"""Turns what was detected into the default answers, for each type that the user may choose."""

import re
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import get_args

from runtime.config.project import ProjectType
from runtime.files import read_text
from scaffolder.answers import Answers
from scaffolder.archunit import markers, plan
from scaffolder.detect.result import Detection, JvmBuild, Part
from scaffolder.rendering import problem_with
from scaffolder.starter.stack import JAVA, KOTLIN, SPRING_BOOT

_SAMPLED_FILES = 30

# For a type of which the folder holds nothing yet: its stack and its usual verify command.
# Those of Java and Kotlin follow from other answers, in copier.yml.
_USUAL = {
    "nextjs": (["Next.js"], "npm run build"),
    "react": (["React"], "npm run build"),
    "node-api": (["Node.js"], "npm test"),
    "node": (["Node.js"], "npm test"),
    "python": (["Python"], "python3 -m pytest"),
    "rust": (["Rust"], "cargo test && cargo clippy"),
    "go": (["Go"], "go test ./... && go vet ./..."),
    "shell": (["Shell"], "find . -name '*.sh' -exec shellcheck {} +"),
}


def default_type(detection: Detection) -> str:
    return "java" if detection.empty else detection.type


def by_type(root: Path, detection: Detection) -> dict[str, Answers]:
    proposals = {kind: _usual(kind, detection) for kind in get_args(ProjectType)}
    # A later one wins: the first part of each type, and the whole repository for its own.
    findings: list[Detection | Part] = [*reversed(detection.parts), detection]
    for found in findings:
        # Java and Kotlin share a build, so what was found holds for either choice.
        kinds = ("java", "kotlin") if found.jvm else (found.type,)
        if found is detection or found.type != detection.type:
            proposals |= dict.fromkeys(kinds, _found(root, found, detection.name))
    return proposals


def _usual(kind: str, detection: Detection) -> Answers:
    stack, verify = _USUAL.get(kind, ([], ""))
    answers: Answers = {"project_name": detection.name, "stack": stack, "verify": verify}
    if kind in ("java", "kotlin"):
        answers |= {"base_package": _example_package(detection.name)}
        answers |= {"build_dsl": "kotlin", "database": "postgresql", "migration_tool": "flyway"}
        answers |= {
            "empty": detection.empty,
            "java_version": JAVA,
            "kotlin_version": KOTLIN if kind == "kotlin" else "",
            "spring_boot_version": SPRING_BOOT,
            "gate_commands": {"gradle": plan.for_starter("gradle"), "maven": plan.for_starter("maven")},
        }
    return answers


def _found(root: Path, found: Detection | Part, name: str) -> Answers:
    answers: Answers = {
        "found": True,
        "project_name": name,
        "verify": found.verify,
        "stack": [str(component) for component in found.stack],
        "commands": [command._asdict() for command in found.commands],
        "database": found.database,
    }
    return answers | _of_build(root, found.jvm, name) if found.jvm else answers


def _of_build(root: Path, build: JvmBuild, name: str) -> Answers:
    homes = [markers.place_in(module) for module in markers.homes(root, build)]
    usual = "kotlin" if build.languages == ("kotlin",) else "java"
    language, folder = homes[0] if homes else (usual, f"{build.folder}/src/main/{usual}".lstrip("/"))
    same = ("build_tool", "java_version", "kotlin_version", "spring_boot_version", "jpa")
    return {key: getattr(build, key) for key in (*same, "migration_tool", "migration_folder")} | {
        "base_package": build.base_package or ("" if homes else _example_package(name)),
        "build_file": build.build_file or (_settings_script(build) if build.build_tool else ""),
        "build_dsl": build.dsl,
        "language": language,
        "source_folder": folder,
        "marker_copies": [{"language": each[0], "folder": each[1]} for each in homes[1:]],
        "indent": _indent_in(root / folder, language),
        **(_of_gate(root, build) if build.build_tool else {}),
    }


def _of_gate(root: Path, build: JvmBuild) -> Answers:
    chosen = plan.plan(root, build)
    return {
        "archunit": chosen.safe,
        "archunit_module": chosen.module,
        "archunit_runner": chosen.runner,
        "test_folder": chosen.test_folder,
        "gate_commands": {build.build_tool: chosen.command},
        "licence_header": chosen.header,
    }


def _indent_in(folder: Path, language: str) -> str:
    """How their code is indented: a build that checks formatting must accept the markers."""
    sources = islice(folder.rglob("*.java" if language == "java" else "*.kt"), _SAMPLED_FILES)
    found = (re.search(r"\{\n+(\t|  |    )[^\s*]", read_text(path)) for path in sources if path.is_file())
    return mode([match[1] for match in found if match] or [""])


def _settings_script(build: JvmBuild) -> str:
    return f"{build.folder}/settings.gradle{'.kts' if build.dsl == 'kotlin' else ''}".lstrip("/")


def _example_package(name: str) -> str:
    word = re.sub("[^a-z0-9]", "", name.lower())
    usable = word and not problem_with("base_package", word)
    return f"com.example.{word if usable else 'app'}"
