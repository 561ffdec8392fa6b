"""Gives a session the reminder, the memo's header, the latest summary and the lessons."""

from collections.abc import Callable
from functools import partial

from runtime import memo
from runtime.errors import HarnessError
from runtime.events import Decision, Event
from runtime.memo import identity
from runtime.memory import briefing, recall
from runtime.memory.briefing import Part
from runtime.workspace import Workspace

_GARBLED = "Some characters of {} cannot be read. Save it as UTF-8."


def handle(event: Event, workspace: Workspace) -> Decision:
    sources: list[Callable[[Workspace], list[Part]]] = [
        recall.reminder,
        memo.header,
        recall.summary,
        recall.lessons,
    ]
    # These go on from a conversation, or a summary, of their own.
    if event.text("source") in ("compact", "resume", "fork"):
        sources.remove(recall.summary)
    if event.text("agent_id") and memo.is_on(workspace):
        # A subagent's own compaction.
        sources[1] = partial(memo.for_subagent, identity.name(event, workspace))
    parts, problems = [], []
    for source in sources:
        try:
            parts += (found := source(workspace))
        except (OSError, HarnessError) as error:
            problems.append(f"Part of the project's memory cannot be read: {str(error).rstrip('.')}.")
            continue
        # A summary may well quote such characters from the project's files.
        if source is not recall.summary:
            problems += [_GARBLED.format(part.where) for part in found if part.is_garbled]
    notice = "\n".join(problems)
    return Decision(context=f"{briefing.compose(parts)}\n{notice}".rstrip(), notice=notice)
