"""Notes where the conversation is, so that `harness compact` can summarise it from a terminal."""

from runtime import memory, session
from runtime.events import Event
from runtime.memory import summaries
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> None:
    path = workspace.cache / memory.LAST_SESSION
    now = {"transcript": event.text("transcript_path"), "branch": summaries.branch(workspace.root)}
    if session.load(path) != now:
        session.save(path, now)
