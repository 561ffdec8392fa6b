"""Works out all that an uninstall removes, edits and keeps. Nothing is written."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from runtime import layout, memory
from runtime.errors import HarnessError
from runtime.files import text_or_nothing
from scaffolder import answers, merge, state
from scaffolder.archunit import edits
from scaffolder.changes import Change, check_writable
from scaffolder.merger import Record
from scaffolder.state import State, digest
from scaffolder.uninstall import needed, starter

# In a shared file's record, while an uninstall is under way: the digest of the file without our part.
_UNDONE = "undone"


class Plan(NamedTuple):
    state: State
    edits: list[Change]  # to the files that we share with them
    removed: list[str]
    kept: dict[str, str]  # with the reason


def make(root: Path) -> Plan:
    recorded, answers_file = state.load(root), answers.find(root)
    if not recorded:
        if answers_file:
            raise HarnessError(
                f"{layout.MERGE_STATE} is missing, and it lists what is ours. Restore it from git."
            )
        raise HarnessError(f"the harness is not installed in {root}.")
    if recorded.starter and answers_file:
        recorded = starter.claimed_if_untouched(root, recorded, answers.load(root / answers_file))

    present = {
        path: value for path, value in (recorded.files | recorded.seeded).items() if (root / path).is_file()
    }
    kept = {path: "you edited it" for path, value in present.items() if not _is_unedited(root / path, value)}
    # It only ever holds what the harness found.
    baseline = [layout.BASELINE] if (root / layout.BASELINE).is_file() else []
    ours = [*present, *baseline]
    records = {
        path: record for path, record in recorded.shared.items() if not _is_undone(root / path, record)
    }

    kept |= needed.by_what_stays(root, ours, kept, merge.undo(root, records))
    removed = [path for path in ours if path not in kept]
    kept |= needed.shared_files(root, recorded, removed, kept)
    records, exempting = needed.without_exemptions(records, kept)
    undoing = [change for change in merge.undo(root, records) if change.path not in kept]
    kept = exempting | kept | _changed_lines(root, records, kept)

    undone = {change.path: {_UNDONE: digest(change.content or b"")} for change in undoing}
    shared = {path: record | undone.get(path, {}) for path, record in recorded.shared.items()}
    # Without the answers file, `scaffolder init` can also finish what an interrupted uninstall left.
    removed = [*filter(None, [answers_file]), *removed]
    writes = [*undoing, *_keep_private(root)]
    check_writable(root, [*removed, *(change.path for change in writes), layout.MERGE_STATE])
    return Plan(replace(recorded, shared=shared), writes, removed, kept)


def _is_unedited(path: Path, ours: str) -> bool:
    return not path.is_symlink() and digest(path.read_bytes()) == ours


def _is_undone(path: Path, record: Record) -> bool:
    """Undoing twice could take a line of theirs that reads like ours."""
    return path.is_file() and digest(path.read_bytes()) == record.get(_UNDONE)


def _changed_lines(root: Path, records: dict[str, Record], kept: dict[str, str]) -> dict[str, str]:
    return {
        path: "you changed lines that the harness had added for ArchUnit: take those out yourself"
        for path, record in records.items()
        for edit in record.get(edits.KEY, [])
        if path not in kept and (text := text_or_nothing(root / path)) and edit["added"] not in text
    }


def _keep_private(root: Path) -> list[Change]:
    """Summaries quote conversations, and the line in .gitignore that keeps them out of git is going."""
    ignore = f"{memory.SUMMARIES}/.gitignore"
    is_exposed = (root / memory.SUMMARIES).is_dir() and not (root / ignore).exists()
    return [Change(ignore, b"*\n")] if is_exposed else []
