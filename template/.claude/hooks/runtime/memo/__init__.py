"""The memo for long work and agent teams: one status file of the lead's, and a slot for each agent."""

import os
from pathlib import Path

from runtime import layout
from runtime.files import write_verbatim
from runtime.memory import markdown
from runtime.memory.briefing import Part
from runtime.workspace import Workspace

STATUS = f"{layout.MEMORY}/status.md"
SLOTS = f"{layout.MEMORY}/agents"
ARCHIVE = f"{layout.MEMORY}/archive"
LEAD = "lead"

_EMPTY_STATUS = "# Status\n\n## Objective\n\n## Phase Progress\n\n## Team Decisions\n"
_SLOT_SECTIONS = "## Current Task, ## Accomplishments (newest last), ## Issues"


def is_on(workspace: Workspace) -> bool:
    chosen = workspace.config.memory.memo or os.path.exists(workspace.root / STATUS)
    return chosen and workspace.config.hooks.get("memo", True)


def slot_of(agent: str) -> str:
    return f"{SLOTS}/{agent}.md"


def slots(root: Path) -> list[Path]:
    return sorted((root / SLOTS).glob("*.md"))


def start(root: Path) -> bool:
    """False if there is a status file already."""
    if (root / STATUS).exists():
        return False
    write_verbatim(root / STATUS, _EMPTY_STATUS)
    return True


def header(workspace: Workspace) -> list[Part]:
    """What the lead is told."""
    if not is_on(workspace):
        return []
    heading = f"The memo is on (see the memo skill). You are the lead: only you write {STATUS}, which says:"
    parts = [_status(heading, workspace)]
    if (workspace.root / slot_of(LEAD)).exists():
        parts.append(_slot(LEAD, workspace))
    if others := [f"- {path.name}" for path in slots(workspace.root) if path.stem != LEAD]:
        parts.append(Part(f"The other agents' slots, in {SLOTS}/:", "", f"{SLOTS}/", others))
    return parts


def for_subagent(agent: str, workspace: Workspace) -> list[Part]:
    return [_slot(agent, workspace), _status(f"Only the lead writes {STATUS}, which says:", workspace)]


def _status(heading: str, workspace: Workspace) -> Part:
    path = workspace.root / STATUS
    return Part(heading, (markdown.to_show(path) if path.exists() else _EMPTY_STATUS).strip(), STATUS)


def _slot(agent: str, workspace: Workspace) -> Part:
    name = slot_of(agent)
    text = markdown.to_show(workspace.root / name).strip()
    heading = (
        f"Your slot in the memo is {name}, with the sections {_SLOT_SECTIONS}. "
        "Write it at milestones only (start, phase done, error): pointers and one line, never copies. "
        f"It {'says:' if text else 'is empty.'}"
    )
    return Part(heading, text, name)
