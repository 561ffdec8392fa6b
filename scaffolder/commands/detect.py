"""Show what kind of project a folder holds, and the evidence.

Reads manifests and file names. Runs nothing of the project and changes nothing.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from runtime.errors import HarnessError
from scaffolder.detect import detect
from scaffolder.detect.result import Detection, JvmBuild


class Command:
    """Runs like the other commands, but not on plumbum, whose import takes longer than most detections."""

    PROGNAME = DESCRIPTION = ""

    @classmethod
    def run(cls, argv: list[str], exit: bool) -> tuple[None, int]:
        parser = argparse.ArgumentParser(cls.PROGNAME, description=cls.DESCRIPTION)
        parser.add_argument("directory", nargs="?", default=".", help="the project's root (default: here)")
        parser.add_argument("--json", action="store_true", help="print all that was found as one JSON object")
        arguments = parser.parse_args(argv[1:])
        _show(Path(arguments.directory), arguments.json)
        return None, 0


def _show(root: Path, as_json: bool) -> None:
    if not root.is_dir():
        raise HarnessError(f"{root} is not a folder. Name the project's root folder.")
    found = detect(root)
    if as_json:
        print(json.dumps(_plain(found._asdict() | {"base_package": found.base_package}), indent=2))
        return
    for label, values in _rows(found):
        for index, value in enumerate(filter(None, values)):
            print(f"{'' if index else label:<14}{value}")


def _plain(value: object) -> object:
    """The value with its records as JSON objects."""
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, tuple) else value


def _rows(found: Detection) -> Iterator[tuple[str, list[str]]]:
    yield "Type", [f"{found.type} (an empty folder)" if found.empty else found.type]
    yield "Name", [found.name]
    yield "Stack", [", ".join(map(str, found.stack))]
    yield "Verify", [found.verify or "TODO: no command was found that checks this project"]
    yield "Commands", [f"{command.purpose}: {command.line}" for command in found.commands]
    if len(found.parts) > 1:
        yield "Parts", [f"{part.folder or '.'} ({part.type})" for part in found.parts]
    if found.jvm:
        yield from _jvm_rows(found.jvm)
    yield "Evidence", list(found.evidence)
    yield "Notes", list(found.notes)


def _jvm_rows(build: JvmBuild) -> Iterator[tuple[str, list[str]]]:
    yield "Modules", [_some([module.name for module in build.modules[1:]])]
    yield "Base package", [build.base_package]
    for label, by_layer in (("Layers", build.layer_packages), ("Proposed", build.proposed_patterns)):
        yield label, [f"{layer}: {_some(list(names))}" for layer, names in by_layer.items()]


def _some(names: list[str], shown: int = 4) -> str:
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if len(names) > shown else "")
