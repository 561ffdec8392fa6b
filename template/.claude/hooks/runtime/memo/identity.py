"""Names the agent behind an event. Subagents of one type that run at once get `type`, `type-2` and so on."""

import re
from itertools import count
from pathlib import Path

from runtime import memo, memory, session
from runtime.events import Event
from runtime.files import load_state, save_state
from runtime.workspace import Workspace


def name(event: Event, workspace: Workspace) -> str:
    # A session started with --agent has a type but no id, and is still the lead.
    agent = event.text("agent_id")
    if not agent:
        return memo.LEAD
    return load_state(_roster(event, workspace)).get("names", {}).get(agent) or join(event, workspace)


def join(event: Event, workspace: Workspace) -> str:
    """A name that is free again goes to the next agent of that type, which so takes up the work."""
    path, agent = _roster(event, workspace), event.text("agent_id")
    kind = re.sub(r"[^\w-]+", "-", event.text("agent_type").lower()).strip("-")[:60] or "agent"
    with memory.lock_on(path, workspace):
        roster = load_state(path)
        names, running = roster.get("names", {}), {*roster.get("running", ())} - {agent}
        taken = {memo.LEAD, *(names[other] for other in running)}
        if names.get(agent, memo.LEAD) in taken:
            candidates = (kind if number == 1 else f"{kind}-{number}" for number in count(1))
            names[agent] = next(candidate for candidate in candidates if candidate not in taken)
        save_state(path, {"names": names, "running": [*running, agent]})
    return str(names[agent])


def leave(event: Event, workspace: Workspace) -> None:
    path, agent = _roster(event, workspace), event.text("agent_id")
    with memory.lock_on(path, workspace):
        roster = load_state(path)
        if agent in roster.get("running", ()):
            roster["running"].remove(agent)
            save_state(path, roster)


def _roster(event: Event, workspace: Workspace) -> Path:
    return session.folder(event, workspace) / "memo-agents.json"
