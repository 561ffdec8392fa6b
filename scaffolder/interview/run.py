"""One interview, from the first question to the written files."""

import sys
from pathlib import Path
from typing import NamedTuple

from runtime import layout
from runtime.claude import ClaudeError
from runtime.errors import HarnessError
from runtime.workspace import Workspace
from scaffolder import changes, claude_md, launcher, terminal
from scaffolder.changes import Change
from scaffolder.claude_md import review
from scaffolder.interview import answers_file, defaults, record, section
from scaffolder.interview.conversation import Conversation
from scaffolder.interview.draft import Draft
from scaffolder.interview.scoring import Judge
from scaffolder.interview.topics import Depth
from scaffolder.interview.transcript import Transcript


class Options(NamedTuple):
    depth: Depth
    answers: Path | None
    restart: bool
    model: str
    consent: terminal.Consent


def interview(root: Path, options: Options) -> int:
    if not (options.answers or terminal.is_present()):
        raise HarnessError("there is no terminal to ask on. Run it in one, or pass --answers FILE.")
    given = answers_file.load(options.answers) if options.answers else {}
    options.consent.check_possible()
    entries = section.entries(claude_md.read(root))
    changes.check_writable(root, [f"{record.folder(root)}/record.md"])
    workspace = launcher.open_workspace(root)
    # A script's run depends on its file alone, and leaves a person's unfinished interview where it is.
    draft = Draft(workspace.cache / "interview" / "draft.json" if terminal.is_present() else None)
    transcript = _resumed(draft, options.restart)
    conversation = Conversation(transcript, draft, entries)
    detected = defaults.suggested if terminal.is_present() else defaults.certain
    try:
        # A topic that an earlier interview left empty was skipped on purpose.
        conversation.basics(given, {} if entries else detected(workspace))
        failed = not _deepened(conversation, options, Judge(options.model, entries))
        print(record.outcome(transcript, options.depth, failed))
        if _written(root, transcript, options, failed):
            draft.discard()
            _advise_on_verify(workspace, transcript)
    finally:
        if draft.path and draft.path.exists():
            print("Your answers are saved. Run it again to go on; --restart lets you change them.")
    return 1 if failed else 0


def _resumed(draft: Draft, restart: bool) -> Transcript:
    transcript = draft.load()
    if restart:
        return transcript.restarted()
    if kept := len(transcript.answers) + len(transcript.answered):
        print(f"Resuming an unfinished interview (saved answers: {kept}). --restart asks them again.")
    return transcript


def _deepened(conversation: Conversation, options: Options, judge: Judge) -> bool:
    try:
        if options.depth.rounds:
            conversation.deepen(options.depth, judge)
    except ClaudeError as error:
        print(f"error: {error} --quick needs no model.", file=sys.stderr)
        return False
    return True


def _written(root: Path, transcript: Transcript, options: Options, failed: bool) -> bool:
    # Read again: an interview takes minutes.
    old = claude_md.read(root)
    new = section.updated(root, old, transcript)
    writes = [record.change(root, transcript, options.depth, failed, section.replaced(old, new))]
    if new == old:
        print(f"{claude_md.NAME} needs no change.")
    else:
        review.show_diff(old, new)
        writes.append(Change.verbatim(claude_md.followed(root), new))
    names = " and ".join(write.path for write in reversed(writes))
    if not options.consent.given(f"Write {names}?"):
        print(f"Nothing was written. This would write {names}.")
        return False
    claude_md.check_unchanged(root, old)
    changes.check_writable(root, [write.path for write in writes])
    changes.apply(root, writes)
    print(f"Wrote {names}.")
    return True


def _advise_on_verify(workspace: Workspace, transcript: Transcript) -> None:
    command = transcript.answers["test"]
    is_new = command not in ("", transcript.earlier["test"], workspace.config.project.verify)
    if is_new and (workspace.root / layout.LAUNCHER).is_file():
        review.advise_on_verify(command)
