"""Tells the summariser what to keep."""

from runtime.events import Decision, Event
from runtime.workspace import Workspace

_KEEP = """\
This summary is all that the work will go on from, also in later sessions. Keep:
- the user's goal and each constraint that they set, in their words;
- every decision with its reason, and each approach that was rejected and why;
- assumptions that nobody has confirmed, and open questions;
- the files that were changed, what was run to check them, and what still fails;
- the next steps, in order, and any caution.
Name files and lines instead of copying them. Leave out passwords, keys and tokens."""


def handle(event: Event, workspace: Workspace) -> Decision:
    return Decision(context=_KEEP)
