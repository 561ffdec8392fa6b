"""Tells the team what a merge could not add for their tools. The state notes it, so each is said once."""

from pathlib import Path

from runtime import layout
from scaffolder import state
from scaffolder.answers import Answers
from scaffolder.changes import Change, apply
from scaffolder.merge import shared
from scaffolder.their_tools import advice
from scaffolder.their_tools.signs import PRE_COMMIT


def advice_on_their_tools(root: Path, context: Answers) -> list[str]:
    """Once the plan is carried out, as it reads what their configs have by then."""
    recorded = state.required(root)
    context = shared.with_their_tools(root, context, recorded.shared)
    links = [
        path
        for path, (folder, _) in shared.FOR_THEIR_TOOLS.items()
        if folder and shared.is_linked_config(root, path) and shared.fragments(path, folder, context)
    ]
    texts = [*map(advice.on_a_link, links), *advice.on_their_tools(root, context)]
    pattern = recorded.shared.get(PRE_COMMIT, {}).get("pattern")
    if pattern and PRE_COMMIT not in links:
        texts += advice.on_pre_commit(root, pattern)
    due, said = {state.digest(text.encode()): text for text in texts}, recorded.advised
    recorded.advised = sorted(due)
    apply(root, [Change(layout.MERGE_STATE, recorded.encode())])
    return [text for key, text in due.items() if key not in said]
