"""Which of our files have to stay, because something that stays would break without them."""

import posixpath
import re
from collections.abc import Collection, Iterator
from itertools import chain
from pathlib import Path

from runtime import layout, scope
from runtime.files import read_text, text_or_nothing
from scaffolder.archunit import edits
from scaffolder.changes import Change
from scaffolder.merger import Record
from scaffolder.state import State

_SOURCES = (".java", ".kt", ".groovy", ".scala")
_SKILLS = ".claude/skills/"
_GATE_READS = (layout.CONFIG, layout.BASELINE, layout.SNAPSHOT, layout.PROJECT_FACTS)
# A file of ours, the shared file whose entry may outlast the uninstall, and how that entry names it.
_NAMED_BY = (
    (".claude/dbhub.toml", ".mcp.json", ".claude/dbhub.toml"),
    (f"{_SKILLS}completion-judge/.claude-plugin/plugin.json", layout.SETTINGS, "completion-judge@"),
)
# What our lines in a build may have added, and the package through which code uses it.
_LIBRARIES = {"archunit": "com.tngtech.archunit", "junit-jupiter": "org.junit.jupiter", "tomlj": "org.tomlj"}


def by_what_stays(
    root: Path, ours: list[str], edited: Collection[str], undoing: list[Change]
) -> dict[str, str]:
    going = [path for path in ours if path not in edited]
    kept = _used_types(root, going)
    if any(_is_gate(path) for path in (*kept, *edited)):
        kept |= {path: "the ArchUnit gate that stays reads it" for path in _GATE_READS if path in going}
    skills = tuple("/".join(path.split("/")[:3]) + "/" for path in edited if path.startswith(_SKILLS))
    kept |= {path: "it is part of a skill that you edited" for path in going if path.startswith(skills)}
    after = {change.path: change.text for change in undoing}
    for path, shared, mention in _NAMED_BY:
        if path in going and mention in after.get(shared, text_or_nothing(root / shared)):
            kept[path] = f"an entry that you changed in {shared} uses it"
    return kept


def shared_files(root: Path, recorded: State, removed: list[str], kept: Collection[str]) -> dict[str, str]:
    """Those in which our part stays."""
    staying = {}
    if recorded.starter and ".gitignore" in recorded.shared:
        staying[".gitignore"] = "it also keeps the project's build output out of git"
    for path, record in recorded.shared.items():
        added = "".join(edit["added"] for edit in record.get(edits.KEY, []))
        if not added or path in removed:
            continue
        packages = [package for library, package in _LIBRARIES.items() if library in added]
        tests = _sources(root, removed, posixpath.join(posixpath.dirname(path), "src/test"))
        users = (name for name, text in tests if any(f"import {package}" in text for package in packages))
        if user := next(filter(_is_gate, kept), None) or next(users, None):
            staying[path] = f"{posixpath.basename(user)} needs the test libraries that the harness added"
    return staying


def without_exemptions(
    records: dict[str, Record], kept: Collection[str]
) -> tuple[dict[str, Record], dict[str, str]]:
    """The records to undo, and the files whose linters must go on skipping a marker that stays."""
    if not any("/shared/ddd/" in path for path in kept):
        return records, {}
    exempting = [
        path
        for path, record in records.items()
        if not all(edit[edits.GATE] for edit in record.get(edits.KEY, []))
    ]
    return (
        records | {path: edits.part_of(records[path], for_gate=True) for path in exempting},
        dict.fromkeys(exempting, "the lines that keep linters off the markers stay with them"),
    )


def _is_gate(path: str) -> bool:
    return "/architecture/" in path and "/shared/ddd/" not in path and path.endswith(".java")


def _used_types(root: Path, going: list[str]) -> dict[str, str]:
    """The markers and gate classes that code uses, and those that they use in turn."""
    texts = {path: _code(root / path) for path in going if path.endswith(_SOURCES)}
    unused = {path: _package(text) for path, text in texts.items()}
    packages = set(unused.values())
    kept: dict[str, str] = {}
    staying: list[tuple[str, str]] = []  # grows while it is read: a file that stays is a user too
    for user, text in chain(_sources(root, going) if texts else (), staying):
        seen = {package for package in packages if package in text}
        visible = [(path, package) for path, package in unused.items() if package in seen]
        for path in [path for path, package in visible if _uses(text, package, path)]:
            kept[path] = f"{posixpath.basename(user)} uses it"
            del unused[path]
            staying.append((path, texts[path]))
    return kept


def _sources(root: Path, without: list[str], *under: str) -> Iterator[tuple[str, str]]:
    skipped = set(without)
    for name in scope.project_files(root, *under):
        if name.endswith(_SOURCES) and name not in skipped and (root / name).is_file():
            yield name, _code(root / name)


def _code(path: Path) -> str:
    return read_text(path).replace("`", "")


def _package(text: str) -> str:
    found = re.search(r"(?m)^\s*package\s+([\w.]+)", text)
    return found[1] if found else ""


def _uses(text: str, package: str, path: str) -> bool:
    name = posixpath.splitext(posixpath.basename(path))[0]
    if name not in text:
        return False
    sees_all = f"{package}.*" in text or _package(text) == package
    return bool(re.search(rf"\b{'' if sees_all else re.escape(package + '.')}{name}\b", text))
