"""Keeps a slot short: the older half of its accomplishments moves to the archive."""

import time
from pathlib import Path

from runtime import memo, memory
from runtime.events import Decision, Event
from runtime.files import newline_of, read_verbatim, write_verbatim
from runtime.memo import identity
from runtime.memory import markdown
from runtime.workspace import Workspace

MOST_LINES = 200


def handle(event: Event, workspace: Workspace) -> Decision | None:
    if not memo.is_on(workspace):
        return None
    done = fold(workspace.root / memo.slot_of(identity.name(event, workspace)), workspace)
    return Decision(context=f"{done} Read the slot again before you edit it.") if done else None


def fold(slot: Path, workspace: Workspace) -> str:
    """Says what was done; "" if nothing was."""
    if not slot.is_file() or len(markdown.lines_of(read_verbatim(slot))) <= MOST_LINES:
        return ""
    archive = f"{memo.ARCHIVE}/{slot.stem}-{time.strftime('%Y-%m-%d')}.md"
    with memory.lock_on(slot, workspace):
        text = markdown.to_edit(slot)
        lines = markdown.lines_of(text)
        section = markdown.section(lines, "Accomplishments")
        entries = markdown.entries(lines, section)
        older = entries[: len(entries) // 2]
        # With so few, the length lies in other sections, and one line would only replace another.
        if len(lines) <= MOST_LINES or not older or older[-1].stop - older[0].start < 2:
            return ""
        start = next(number for number in section if lines[number].strip())
        # The archive comes first: a kill between the two writes leaves the text in both places.
        _archive(workspace.root / archive, "".join(lines[start : older[-1].stop]), slot.stem)
        latest = " ".join(markdown.without_bullet(lines[older[-1].start]).split())[:80]
        line = f'- {len(older)} earlier entries, up to "{latest}", are in {archive}{newline_of(text)}'
        write_verbatim(slot, "".join([*lines[:start], line, *lines[older[-1].stop :]]))
    return (
        f"{memo.slot_of(slot.stem)} was over {MOST_LINES} lines, so {len(older)} entries moved to {archive}."
    )


def _archive(path: Path, original: str, agent: str) -> None:
    old = markdown.to_edit(path) or f"# Earlier accomplishments of {agent}\n\n"
    if not old.replace("\r\n", "\n").endswith(original.replace("\r\n", "\n")):
        write_verbatim(path, markdown.appended(old, original))
