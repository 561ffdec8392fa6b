"""Show what kind of project a folder holds, and the evidence.

Reads manifests and file names. Runs nothing of the project and changes nothing.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from plumbum import cli

from runtime.errors import HarnessError
from scaffolder.detect import detect
from scaffolder.detect.result import Detection, JvmBuild


class Command(cli.Application):
    as_json = cli.Flag("--json", help="Print everything that was found as one JSON object")

    def main(self, directory: str = ".") -> None:
        if not Path(directory).is_dir():
            raise HarnessError(f"{directory} is not a folder. Name the project's root folder.")
        found = detect(Path(directory))
        if self.as_json:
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
