"""Write a summary that the next session on this branch starts from.

It has five parts: project, state, patterns, next steps and cautions. Give them with the options, as the agent
does. With none, `claude -p` writes them from the last conversation, the last summary and git.
"""

import argparse

from runtime import claude
from runtime.files import read_text
from runtime.memory import briefing, handover, summaries
from runtime.memory.handover import Notes
from runtime.workspace import Workspace

_OPTIONS = {
    "state": "what is done, decided or failing",
    "pattern": "a convention to keep to",
    "next": "a next step",
    "caution": "a trap, or an approach that was rejected",
}


def configure(parser: argparse.ArgumentParser) -> None:
    for name, meaning in _OPTIONS.items():
        parser.add_argument(
            f"--{name}", action="append", default=[], metavar="TEXT", help=f"{meaning}; repeatable"
        )


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    notes, failure = Notes(*(getattr(arguments, name) for name in _OPTIONS)), ""
    try:
        notes = notes if any(notes) else handover.written_by_model(workspace)
    except claude.ClaudeError as error:
        failure = f"No model wrote it, so it has only the facts from git and the earlier summary: {error}"
    path = summaries.save(workspace.root, handover.render(notes, workspace, keep_earlier=not any(notes)))
    print(f"{read_text(path)}\nSaved as {briefing.name_of(path, workspace)}.\n{failure}".rstrip())
    return 0
