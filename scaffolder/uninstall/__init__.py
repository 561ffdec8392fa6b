"""Takes the harness out of a project, in an order that a second run can finish."""

import shutil
from contextlib import suppress
from pathlib import Path

from runtime import layout
from runtime.memory import LESSONS, compaction
from scaffolder import answers, changes, ownership
from scaffolder.changes import Change
from scaffolder.uninstall.plan import Plan
from scaffolder.vendored import RUNTIME


def carry_out(root: Path, plan: Plan) -> None:
    with changes.resumable():
        # The state goes last, and until then says what is left to do. The hooks are unwired before they go.
        changes.apply(root, [Change(layout.MERGE_STATE, plan.state.encode()), *plan.edits])
        compaction.withdraw(root)
        changes.apply(root, (Change(path, None) for path in plan.removed))
        # A killed install may have left the draft of a file that never came to exist.
        for path in {*plan.state.paths, answers.DEFAULT_FILE, answers.SECOND_FILE}.difference(plan.removed):
            changes.remove_drafts((root / path).resolve())
        for compiled in list((root / RUNTIME).rglob("__pycache__")):
            shutil.rmtree(compiled)
        _prune(root, plan)
        changes.apply(root, [Change(layout.MERGE_STATE, None)])
        _prune(root, plan)


def _prune(root: Path, plan: Plan) -> None:
    """Removes the empty folders that held our files, but not one that was there before them."""
    folders = {folder.as_posix() for path in (*plan.state.paths, LESSONS) for folder in Path(path).parents}
    skills = (folder for folder in folders if Path(folder).parent == Path(layout.HOOKS).with_name("skills"))
    made = [*plan.state.folders, *skills, layout.MEMORY]
    for folder in sorted(folders, reverse=True):
        if ownership.is_within(folder, made):
            with suppress(OSError):
                (root / folder).rmdir()
