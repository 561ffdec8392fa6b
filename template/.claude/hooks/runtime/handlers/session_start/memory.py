"""Gives a session the reminder, the memo's header, the latest summary and the lessons."""

from runtime import memo
from runtime.events import Decision, Event
from runtime.memory import briefing, recall
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision:
    sources = [recall.reminder, memo.header, recall.summary, recall.lessons]
    # These go on from a conversation, or a summary, of their own.
    if event.text("source") in ("compact", "resume", "fork"):
        sources.remove(recall.summary)
    parts, problems = [], []
    for source in sources:
        try:
            parts += source(workspace)
        except OSError as error:
            problems.append(f"Part of the project's memory cannot be read: {error}.")
    notice = "\n".join(problems)
    return Decision(context=f"{briefing.compose(parts)}\n{notice}".rstrip(), notice=notice)
