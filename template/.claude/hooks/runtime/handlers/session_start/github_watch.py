"""Mentions the GitHub issues that waited at the last look, and starts the next look in the background."""

import os
import time

from runtime import waiting_issues
from runtime.events import Decision, Event
from runtime.report import counted
from runtime.waiting_issues import Look, Watcher
from runtime.workspace import Workspace

OPT_IN = True

_SECONDS_BETWEEN_LOOKS = 600
_SHOWN = 10


def handle(event: Event, workspace: Workspace) -> Decision | None:
    if event.text("source") == "compact":
        return None
    watcher = waiting_issues.load(workspace, Watcher)
    if not watcher.command or not os.path.exists(watcher.command[0]):
        return Decision(notice="GitHub issues are not being watched here. Run `scaffolder github watch`.")
    look = waiting_issues.load(workspace, Look)
    _start_look(workspace, watcher)
    # Numbers alone: anyone can write a title, and this text reaches the agent.
    numbers = [f"#{number:d}" for number in look.numbers[:_SHOWN]] + ["…"] * (len(look.numbers) > _SHOWN)
    fact = f"{counted(len(look.numbers), 'GitHub issue')} waited at the last look: {', '.join(numbers)}."
    advice = "Unattended runs are on." if watcher.unattended else "`scaffolder github run` handles them."
    notices = [f"{fact} {advice}"] if numbers else []
    notices += [f"The last look at GitHub issues failed: {look.error}"] if look.error else []
    return Decision(notice="\n".join(notices), context=f"For information only: {fact}" if numbers else "")


def _start_look(workspace: Workspace, watcher: Watcher) -> None:
    output = waiting_issues.folder(workspace) / "last-look.txt"
    if output.exists() and 0 <= time.time() - output.stat().st_mtime < _SECONDS_BETWEEN_LOOKS:
        return

    import subprocess

    with output.open("wb") as file:
        subprocess.Popen(
            [*watcher.command, "github", "watch", "--refresh"],
            cwd=workspace.root,
            env=workspace.env,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            start_new_session=True,
        )
