"""Notes where the conversation is, so that `harness compact` can summarise it from a terminal."""

from runtime import git, memory
from runtime.events import Event
from runtime.files import load_state, save_state
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> None:
    path = workspace.cache / memory.LAST_SESSION
    now = {"transcript": event.text("transcript_path"), "branch": git.branch(workspace.root)}
    if load_state(path) != now:
        save_state(path, now)
