"""What a person is shown before an uninstall."""

from collections import Counter
from pathlib import Path

from runtime import layout
from runtime.files import text_or_nothing
from runtime.scope import walk
from scaffolder.uninstall.plan import Plan
from scaffolder.vendored import RUNTIME

_NEVER_OURS = {
    layout.MEMORY: "what the agent remembered, which packages (cargo, sdist, npm) no longer leave out",
    layout.CUSTOM_HOOKS: "your own hooks, which nothing will run any more",
    layout.CONFIG: "your settings",
    layout.LOCAL_CONFIG: "your personal settings, which git will no longer ignore",
    ".github/workflows/harness-issues.yml": "`scaffolder github setup` wrote it, and it stops working",
}
_MAY_CALL_THE_LAUNCHER = (
    ".claude/settings*.json",
    ".pre-commit-config.yaml",
    ".github/workflows/*",
    ".husky/*",
)


def of(root: Path, plan: Plan) -> str:
    emptied = [change.path for change in plan.edits if change.content is None]
    removed = [*plan.removed, *emptied, layout.MERGE_STATE]
    edited = [change.path for change in plan.edits if change.content is not None]
    theirs = {path: why for path, why in _NEVER_OURS.items() if {*walk(root, path)}.difference(removed)}
    kept = theirs | _callers(root, plan, removed) | plan.kept
    lines = [f"Uninstalling the harness from {root}"]
    lines += [f"  remove  {name}" for name in _by_folder(removed)]
    lines += [f"  edit    {path}: only our part is taken out" for path in edited if (root / path).exists()]
    lines += [f"  create  {path}" for path in edited if not (root / path).exists()]
    lines += [f"  keep    {path}: {why}" for path, why in sorted(kept.items())]
    return "\n".join(lines)


def _callers(root: Path, plan: Plan, removed: list[str]) -> dict[str, str]:
    after = {change.path: change.text for change in plan.edits}
    names = (
        path.relative_to(root).as_posix() for pattern in _MAY_CALL_THE_LAUNCHER for path in root.glob(pattern)
    )
    return {
        name: f"it names {layout.LAUNCHER}, which will be gone"
        for name in names
        if name not in removed and layout.LAUNCHER in after.get(name, text_or_nothing(root / name))
    }


def _by_folder(paths: list[str]) -> list[str]:
    runtime = f"{RUNTIME}/"
    folders = {path: runtime if path.startswith(runtime) else path.rpartition("/")[0] + "/" for path in paths}
    counts = Counter(folder for folder in folders.values() if folder.count("/") > 2)
    grouped = (
        f"{folder} ({counts[folder]} files)" if counts[folder] > 1 else path
        for path, folder in folders.items()
    )
    return sorted(set(grouped))
