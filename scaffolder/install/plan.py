"""Works out every write of an installation, and refuses it if one of them cannot be made."""

import os
from pathlib import Path
from typing import NamedTuple

from runtime import layout
from scaffolder import answers, merge, ownership, rendering, state
from scaffolder.answers import Answers
from scaffolder.changes import Change, check_writable, new_folders
from scaffolder.detect.result import Detection
from scaffolder.install import jvm
from scaffolder.install.staging import Staged
from scaffolder.origin import Origin
from scaffolder.state import State, digest
from scaffolder.their_tools import signs


class Plan(NamedTuple):
    context: Answers
    # In order. The state comes first, so that a second run knows what a killed one was doing.
    changes: list[Change]
    # Written last of all: it is what says that the harness is installed.
    answers_file: Change
    merged: list[str]  # files of theirs that get something of ours
    kept: list[str]
    note: str
    records_debt: bool


def make(root: Path, staged: Staged, detection: Detection, origin: Origin, answers_name: str) -> Plan:
    context = rendering.context_of(answers.parse(staged.answers_text))
    earlier = state.load(root) or State()
    kept = sorted({*context["kept_paths"], *_theirs(root, staged.files, earlier)})
    ours = [file for file in staged.files if not ownership.is_within(file.path, kept)]
    seeds = _seeds(root, context, detection, earlier)
    # An earlier run may have been killed before it merged a file that its state already lists.
    records = {change.path: earlier.shared[change.path] for change in merge.undo(root, earlier.shared)}
    update = answers.update_command(answers_name)
    shared = merge.plan(root, context | {"kept_paths": kept, "update_command": update}, records)
    built = jvm.additions(root, detection, context, records, answers_name)
    seeds += built.seeds

    wanted = {file.path for file in ours}
    stale = [
        Change(path, None) for path in earlier.files if path not in wanted and _is_ours(root, path, earlier)
    ]
    unedited = [file for file in ours if _may_replace(root, file, earlier)]
    writes = [*unedited, *seeds, *shared.changes, *built.changes]
    paths = [change.path for change in writes]
    check_writable(root, [*paths, layout.MERGE_STATE, answers_name])
    record = State(
        files=_digests(ours),
        seeded=earlier.seeded | _digests(seeds),
        shared=shared.records | built.records,
        starter=context["starter"],
        folders=_outermost({*earlier.folders, *new_folders(root, paths)}),
    )
    text = answers.amend(staged.answers_text, _src_path=origin.url, _commit=origin.commit, kept_paths=kept)
    return Plan(
        context,
        [Change(layout.MERGE_STATE, record.encode()), *stale, *writes],
        Change(answers_name, text),
        [path for path, entry in record.shared.items() if not entry["created"] and (root / path).exists()],
        kept,
        built.note,
        jvm.rules_apply(root, context),
    )


def _theirs(root: Path, files: list[Change], earlier: State) -> list[str]:
    identical = [file.path for file in files if _content(root, file.path) == file.content]
    ours = {*earlier.files, *identical}
    kept = ownership.theirs((file.path for file in files), ours, lambda path: os.path.lexists(root / path))
    ownership.refuse_among_the_hooks(kept)
    return kept


def _outermost(paths: set[str]) -> list[str]:
    return sorted(path for path in paths if not ownership.is_within(path, paths - {path}))


def _seeds(root: Path, context: Answers, detection: Detection, earlier: State) -> list[Change]:
    content = _content(root, layout.CONFIG)
    if content is not None and digest(content) != earlier.seeded.get(layout.CONFIG):
        return []
    patterns = detection.jvm.proposed_patterns if detection.jvm else {}
    facts = {"layer_patterns": patterns, "tools": signs.in_use(root)}
    text = "\n\n".join(rendering.fragments("config", context | facts))
    return [Change(layout.CONFIG, f"{text}\n".encode())]


def _may_replace(root: Path, file: Change, earlier: State) -> bool:
    return _content(root, file.path) in (None, file.content) or _is_ours(root, file.path, earlier)


def _is_ours(root: Path, path: str, earlier: State) -> bool:
    content = _content(root, path)
    return content is not None and digest(content) == earlier.files.get(path)


def _content(root: Path, path: str) -> bytes | None:
    return (root / path).read_bytes() if (root / path).is_file() else None


def _digests(files: list[Change]) -> dict[str, str]:
    return {file.path: digest(file.content or b"") for file in files}
