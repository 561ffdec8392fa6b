"""Start, show or fold the memo for long work and agent teams.

init  creates .harness/status.md, which turns the memo on
show  prints the status and every agent's slot
fold  moves the older half of the accomplishments of each slot over 200 lines to .harness/archive/
"""

import argparse

from runtime import layout, memo
from runtime.errors import HarnessError
from runtime.memo import folding
from runtime.memory import markdown
from runtime.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("init", "show", "fold"))


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    root = workspace.root
    if not workspace.config.hooks.get("memo", True):
        raise HarnessError("the memo is switched off by `memo = false` under [hooks] in the config.")
    if arguments.action == "init":
        done = "Created" if memo.start(root) else "Kept"
        print(f"{done} {memo.STATUS}. The memo is on: write the objective there, and commit it.")
    elif not memo.is_on(workspace):
        raise HarnessError(f"the memo is off. Turn it on with `{layout.LAUNCHER} memo init`.")
    elif arguments.action == "fold":
        folded = filter(None, (folding.fold(slot, workspace) for slot in memo.slots(root)))
        print("\n".join(folded) or "No slot needs folding.")
    else:
        shown = (
            f"==> {path.relative_to(root).as_posix()} <==\n{markdown.to_show(path).strip()}"
            for path in (root / memo.STATUS, *memo.slots(root))
            if path.exists()
        )
        print("\n\n".join(shown) or "The memo is empty.")
    return 0
