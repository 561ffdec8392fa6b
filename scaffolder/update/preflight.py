"""Before an update: checks that it is safe, and notes what the step after it has to know."""

import os
from pathlib import Path
from typing import NamedTuple

from runtime import layout
from runtime.errors import HarnessError
from scaffolder import answers, launcher, merge, origin, ownership, rendering, state
from scaffolder.answers import Answers
from scaffolder.changes import check_writable, planning
from scaffolder.state import State, digest
from scaffolder.update import journal, refuse


class Survey(NamedTuple):
    jvm: bool
    detected: Answers
    journal: journal.Journal


def prepare(root: Path, answers_file: str, given: Answers) -> int:
    if origin.is_draft():
        raise HarnessError(
            "the template has uncommitted changes, so no later update could start from this one.\n"
            "No files were changed. Commit them in the template, or name a commit with --vcs-ref."
        )
    survey = check(root, answers_file, given)
    findings = journal.findings_file(root)
    findings.parent.mkdir(parents=True, exist_ok=True)
    findings.unlink(missing_ok=True)
    if survey.jvm or (root / layout.BASELINE).exists():
        outcome = launcher.run(root, "baseline", "--snapshot", str(findings))
        if not outcome.ok:
            # Not refused: the update may be what mends it.
            print(f"The installed rules could not be run before the update.\n{outcome.text}")
            print(f"If new rules object to old code, `{layout.LAUNCHER} baseline --grow` accepts it.")
            findings.unlink(missing_ok=True)
    journal.begin(root, survey.journal)
    # Copier reads the answers again before it writes, and then leaves the kept paths alone.
    answers.change(root / answers_file, survey.detected)
    answers.add_kept_paths(root / answers_file, survey.journal.kept)
    return 0


@planning()
def check(root: Path, answers_file: str, given: Answers) -> Survey:
    refuse.half_committed_update(root)
    stored, recorded = answers.load(root / answers_file), state.required(root)
    answers.check_names({key: value for key, value in given.items() if key not in stored})
    before = rendering.context_of(stored)
    detected, context = _with_given(root, stored, given) if given else ({}, before)
    merge.plan(root, context, recorded.shared)
    files = rendering.template_files(context)
    rendered = {
        path for path in {*recorded.files, *files} if not ownership.is_within(path, context["kept_paths"])
    }
    adopted = _unlisted_copies(root, rendered, files, recorded, (before, context))
    kept = ownership.theirs(rendered, {*recorded.files, *adopted}, lambda path: os.path.lexists(root / path))
    ownership.refuse_among_the_hooks(kept)
    rendered = {path for path in rendered if not ownership.is_within(path, kept)}
    check_writable(root, rendered)
    present = [path for path in recorded.files if path in rendered and (root / path).is_file()]
    edited = [path for path in present if digest((root / path).read_bytes()) != recorded.files[path]]
    deleted = [path for path in recorded.files if path in rendered and path not in present]

    refuse.ignored_files(root, [*rendered, answers_file, layout.MERGE_STATE])
    refuse.committed_crlf(root, present)
    refuse.globally_ignored_files(root, edited + deleted)
    if edited:
        refuse.whitespace_policy(root)
    for path in edited:
        refuse.edit_that_git_cannot_carry(root, path, answers_file)
    head, package = journal.head_of(root), before["markers_package"]
    begun = journal.Journal(
        head, answers_file, kept, edited, deleted, sorted(rendered), adopted, package, [*recorded.shared]
    )
    return Survey(context["jvm"], detected, begun)


def _with_given(root: Path, stored: Answers, given: Answers) -> tuple[Answers, Answers]:
    """What is detected anew for these answers, and the new context. This is slow to import."""
    from scaffolder.update import new_answers

    detected = new_answers.detected_for_new_type(root, stored, given)
    return detected, rendering.context_of(new_answers.resolved(stored | detected, given))


def _unlisted_copies(
    root: Path,
    rendered: set[str],
    files: dict[str, bytes],
    recorded: State,
    contexts: tuple[Answers, Answers],
) -> list[str]:
    """Files of ours that an abandoned update left behind, or that an IDE moved to the new base package."""
    old, new = (context["base_package"].encode() for context in contexts)

    def is_ours(path: str) -> bool:
        content = (root / path).read_bytes()
        moved = new != old and digest(content.replace(new, old)) in recorded.files.values()
        return moved or digest(content) == digest(files[path])

    return [
        path for path in sorted(rendered - recorded.files.keys()) if (root / path).is_file() and is_ours(path)
    ]
