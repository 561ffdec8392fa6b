"""The global level: a block in the user's CLAUDE.md, and hooks that run in all of their projects.

The hooks are a copy of the harness in the user's Claude Code folder, with handlers of its own. So they need
neither a project's harness nor this program.
"""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from runtime import layout, memory
from runtime.errors import HarnessError
from runtime.files import read_text
from scaffolder import BUNDLE, changes, merge, state, vendored
from scaffolder.changes import Change
from scaffolder.merge import Plan
from scaffolder.merge.entries import JsonEntries
from scaffolder.merge.shared import MARKDOWN, Files

HOOKS = f"harness/{layout.HOOKS}"

_SHARED: Files = {
    "CLAUDE.md": ("global-claude-md", MARKDOWN),
    "settings.json": ("global-settings", JsonEntries()),
}
_HANDLERS = {"before_edit": ("memory_secrets",), "before_shell": ("memory_secrets", "downloads")}


def is_installed(folder: Path) -> bool:
    return (folder / memory.GLOBAL_STATE).exists()


def is_current(folder: Path) -> bool:
    return is_installed(folder) and all(
        (folder / file.path).is_file() and (folder / file.path).read_bytes() == file.content
        for file in _hook_files()
    )


def plan_install(folder: Path) -> Plan:
    if not is_installed(folder) and any((folder / "harness").glob("[!.]*")):
        raise HarnessError(f"{folder / 'harness'} is in the way of the global hooks. Move it.")
    records = _records(folder)
    # A run that was killed may have left a record of a file that it never merged.
    merged = {change.path: records[change.path] for change in plan_uninstall(folder)}
    return merge.plan(folder, {}, merged, _SHARED)


def plan_uninstall(folder: Path) -> list[Change]:
    return merge.undo(folder, _records(folder), _SHARED)


def install(folder: Path, plan: Plan) -> None:
    """The settings come last, so that they never name hooks that are not there."""
    files = _hook_files()
    stored = json.dumps({"format": state.FORMAT, "shared": plan.records}, indent=2) + "\n"
    changes.apply(folder, [*files, Change(memory.GLOBAL_STATE, stored.encode()), *plan.changes])
    for stale in set((folder / HOOKS).rglob("*.py")) - {folder / file.path for file in files}:
        stale.unlink()


def uninstall(folder: Path, undone: list[Change]) -> None:
    changes.apply(folder, undone)
    with suppress(FileNotFoundError):
        shutil.rmtree(folder / "harness/.claude")
    (folder / memory.GLOBAL_STATE).unlink()
    with suppress(OSError):
        (folder / "harness").rmdir()


def _hook_files() -> list[Change]:
    source = BUNDLE / "template" / layout.HOOKS
    sources = {"harness": source / "harness"}
    for inner, path in vendored.sources().items():
        if not inner.startswith(("handlers/", "rules/")):
            sources[f"runtime/{inner}"] = path
    for package in ("handlers", *(f"handlers/{moment}" for moment in _HANDLERS)):
        sources[f"runtime/{package}/__init__.py"] = source / "runtime" / package / "__init__.py"
    for moment, handlers in _HANDLERS.items():
        sources |= {
            f"runtime/handlers/{moment}/{name}.py": Path(__file__).with_name(f"{name}.py")
            for name in handlers
        }
    return [Change(f"{HOOKS}/{name}", path.read_bytes(), name == "harness") for name, path in sources.items()]


def _records(folder: Path) -> dict[str, Any]:
    path = folder / memory.GLOBAL_STATE
    if not path.exists():
        return {}
    try:
        stored = json.loads(read_text(path))
        if stored["format"] > state.FORMAT:
            raise HarnessError(f"{path} was written by a newer harness. Upgrade scaffolder.")
        return dict(stored["shared"])
    except (ValueError, KeyError, TypeError) as error:
        raise HarnessError(
            f"{path} is damaged ({error}). Delete its folder, the harness block in CLAUDE.md and the "
            "harness hook in settings.json."
        ) from None
