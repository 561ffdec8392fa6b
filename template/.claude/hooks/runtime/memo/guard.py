"""Who may write which file of the memo, and that a team decision stays."""

import os
import re
from itertools import product
from pathlib import Path

from runtime import layout, memo
from runtime.errors import HarnessError
from runtime.events import Decision, Event
from runtime.memo import identity
from runtime.memory import markdown, writes
from runtime.memory.writes import Write
from runtime.workspace import Workspace

_DECISIONS = "Team Decisions"
_LARGEST_STATUS = 200_000  # bytes


def handle(event: Event, workspace: Workspace) -> Decision | None:
    if not memo.is_on(workspace):
        return None
    places = [
        (place, os.path.realpath(root / place))
        for root in dict.fromkeys((workspace.root, workspace.home))
        for place in (memo.STATUS, memo.SLOTS, layout.MEMORY)
    ]
    for write in writes.of(event, workspace, lambda path: bool(_name(path, places))):
        if reason := _refusal(write, _name(write.path, places), identity.name(event, workspace)):
            return Decision(block=reason)
    return None


def _name(path: Path, places: list[tuple[str, str]]) -> str:
    """Empty outside the memo. In lower case, as many file systems ignore case.

    `places` are the memo's own, each with where it leads. A link counts as its target, and else as itself.
    """
    spellings = (Path(os.path.realpath(path)), Path(os.path.realpath(path.parent), path.name))
    for spelling, (place, real) in product(spellings, places):
        if spelling.is_relative_to(real):
            name = Path(place, spelling.relative_to(real)).as_posix().lower()
            in_folder = f"{name}/".startswith((f"{memo.SLOTS}/", f"{memo.ARCHIVE}/"))
            if in_folder or name in (layout.MEMORY, memo.STATUS):
                return name
    return ""


def _refusal(write: Write, name: str, agent: str) -> str:
    own = memo.slot_of(agent)
    if name == own:
        return ""
    if name == memo.STATUS and agent == memo.LEAD:
        return _lost_decision(write)
    if name == memo.STATUS:
        return f"Only the lead writes {name}. Put it in your slot, {own}, or tell the lead."
    if name.startswith(f"{memo.SLOTS}/"):
        return f"{name} is another agent's slot, which you may only read. Yours is {own}."
    return f"{name} holds the memo's history, which only the harness and the user change. Your slot is {own}."


def _lost_decision(write: Write) -> str:
    if write.path.is_file() and write.path.stat().st_size > _LARGEST_STATUS:
        raise HarnessError(
            f"{memo.STATUS} is larger than {_LARGEST_STATUS // 1000} KB, so its team decisions are not "
            "protected. Move some of it to other files."
        )
    decisions = _decisions(markdown.checked(write.before, write.path))
    if not decisions or write.keeps_text:
        return ""
    if not write.is_exact:
        return (
            f"This command may drop a team decision from {memo.STATUS}. Change that file with the Edit tool."
        )
    remaining = set(map(markdown.gist, _decisions(write.after)))
    # A decision may gain a note, such as what replaced it.
    changed = "\n".join(remaining - set(map(markdown.gist, decisions)))
    for decision in decisions:
        gist = markdown.gist(decision)
        if gist and gist not in remaining and not _has_words(changed, gist):
            return (
                f"This would remove or reword a team decision in {memo.STATUS}: {decision[:200]}\n"
                "Keep it, and add a new decision that says what it replaces and why."
            )
    return ""


def _has_words(text: str, words: str) -> bool:
    # With the words first, the search skips ahead to them, which is a hundred times quicker.
    return bool(re.search(rf"{re.escape(words)}(?<!\w.{{{len(words)}}})(?!\w)", text))


def _decisions(text: str) -> list[str]:
    # A decision that is struck through is still there to read.
    lines = markdown.lines_of(text.replace("~~", ""))
    places = markdown.entries(lines, markdown.section(lines, _DECISIONS))
    return [markdown.without_bullet(markdown.text_at(lines, place)) for place in places]
