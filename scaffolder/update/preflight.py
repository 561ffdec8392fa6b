"""Before an update: refuses those in which Copier would lose something and still report success."""

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from runtime import git, layout
from runtime.errors import HarnessError
from runtime.files import read_verbatim
from scaffolder import answers, launcher, merge, origin, ownership, rendering, state
from scaffolder.answers import Answers
from scaffolder.changes import check_writable
from scaffolder.ignored import add_command, ignored
from scaffolder.state import State, digest
from scaffolder.update import journal, new_answers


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


def check(root: Path, answers_file: str, given: Answers) -> Survey:
    try:
        return _check(root, answers_file, given)
    except HarnessError as error:
        raise HarnessError(f"{error}\nNo files were changed.") from None


def required_state(root: Path) -> State:
    if not (found := state.load(root)):
        raise HarnessError(f"{layout.MERGE_STATE} is missing. Restore it from git.")
    return found


def _check(root: Path, answers_file: str, given: Answers) -> Survey:
    _refuse_committed_half(root)
    stored, recorded = answers.load(root / answers_file), required_state(root)
    answers.check_names({key: value for key, value in given.items() if key not in stored})
    detected = new_answers.detected_for_new_type(root, stored, given)
    before = rendering.context_of(stored)
    context = rendering.context_of(new_answers.resolved(stored | detected, given))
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

    _refuse_ignored(root, [*rendered, answers_file, layout.MERGE_STATE])
    _refuse_committed_crlf(root, present)
    _refuse_globally_ignored(root, edited + deleted)
    if edited:
        _refuse_whitespace_policy(root)
    for path in edited:
        _refuse_edit_that_git_cannot_carry(root, path, answers_file)
    head, package = journal.head_of(root), before["markers_package"]
    begun = journal.Journal(head, answers_file, kept, edited, deleted, sorted(rendered), adopted, package)
    return Survey(context["jvm"], detected, begun)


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


def _refuse_committed_half(root: Path) -> None:
    if git.paths(root, "ls-files", "-z", "--", journal.NOTE):
        commit = (git.run(root, "log", "-1", "--format=%h", "--", journal.NOTE) or b"").decode().strip()
        raise HarnessError(
            f"commit {commit} holds an update that did not finish, and may have undone your edits to the "
            f"harness.\nRun `git revert {commit}` and update again. To go on as it is, remove {journal.NOTE}."
        )


def _refuse_ignored(root: Path, paths: list[str]) -> None:
    if hidden := ignored(root, paths):
        raise HarnessError(
            f"git ignores {hidden[0]}, so Copier would overwrite or delete it with no way back.\n"
            f"Run this, commit, and update again:\n  {add_command(hidden)}"
        )


def _refuse_committed_crlf(root: Path, paths: list[str]) -> None:
    for entry in git.paths(root, "ls-files", "-z", "--eol", "--", *paths) or [] if paths else []:
        endings, _, path = entry.partition("\t")
        if endings.startswith(("i/crlf", "i/mixed")):
            raise HarnessError(
                f"{path} is committed with CRLF line ends, so all of it would conflict.\n"
                "Give it `text eol=lf` in .gitattributes, run `git add --renormalize` on it and commit."
            )


def _refuse_globally_ignored(root: Path, paths: list[str]) -> None:
    """Copier finds edits by committing the old version to a new repository, where only these rules apply."""
    if not paths:
        return
    names = b"\0".join(map(os.fsencode, paths))
    with tempfile.TemporaryDirectory() as folder:
        git.run(Path(folder), "init", "--quiet")
        found = git.run(Path(folder), "--no-literal-pathspecs", "check-ignore", "-zv", "--stdin", stdin=names)
    fields = os.fsdecode(found or b"").split("\0")
    for source, line, pattern, path in zip(*[iter(fields)] * 4, strict=False):
        if not pattern.startswith("!"):
            raise HarnessError(
                f"line {line} of {source} ignores {path} in every repository, so Copier would undo your "
                f"change to it.\nRemove that line while you update {root.name}."
            )


def _refuse_whitespace_policy(root: Path) -> None:
    policy = (git.run(root, "config", "--get", "apply.whitespace") or b"warn").decode().strip()
    if policy not in ("warn", "nowarn"):
        raise HarnessError(
            f"git's apply.whitespace is {policy}, so Copier would drop or alter your edits to the harness.\n"
            "Run `git config apply.whitespace warn` and update again."
        )


def _refuse_edit_that_git_cannot_carry(root: Path, path: str, answers_file: str) -> None:
    if Path(os.path.realpath(root / path)) != root / path:
        raise HarnessError(
            f"{path} is reached through a symbolic link, so Copier would drop your edit to it.\n"
            f"To keep your version for good, add it to kept_paths in {answers_file} and commit."
        )
    for number, line in enumerate(read_verbatim(root / path).split("\n"), 1):
        if any(letter == "\0" or "\udc80" <= letter <= "\udcff" for letter in line):
            raise HarnessError(
                f"line {number} of {path} is not UTF-8, so Copier would drop characters of your edit.\n"
                "Save the file as UTF-8 and commit."
            )
