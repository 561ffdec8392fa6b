"""One run of `fill`, from reading CLAUDE.md to writing it."""

from pathlib import Path

from runtime.claude import ClaudeError
from runtime.errors import HarnessError
from runtime.files import write_verbatim
from scaffolder import claude_md, terminal
from scaffolder.claude_md import NAME, review
from scaffolder.claude_md.text import one_line
from scaffolder.fill import todos
from scaffolder.fill.proposals import Proposal, propose
from scaffolder.fill.repository import Repository

MOST_ITEMS = 50


def fill(root: Path, model: str, consent: terminal.Consent) -> int:
    old = claude_md.read(root)
    if not (root / NAME).exists():
        raise HarnessError(f"{root} has no {NAME}. `scaffolder init` or `scaffolder interview` writes one.")
    items = todos.find(old)
    if not items:
        print(f"{NAME} has no TODO items.")
        return 0
    if len(items) > MOST_ITEMS:
        raise HarnessError(f"{NAME} has {len(items)} TODO items, and the limit is {MOST_ITEMS}.")
    consent.check_possible()
    try:
        proposals = propose(old, items, Repository(root), model)
    except ClaudeError as error:
        raise HarnessError(f"{error} {NAME} was not changed.") from None
    for proposal in proposals:
        _show(proposal)
    fills = {proposal.todo: proposal.text for proposal in proposals if not proposal.objection}
    if not fills:
        print(f"No item could be filled, so {NAME} was not changed.")
        return 0
    new = todos.replaced(old, fills)
    review.show_diff(old, new)
    if not consent.given(f"Write {NAME}?"):
        print("Nothing was written.")
        return 0
    claude_md.check_unchanged(root, old)
    write_verbatim(root / claude_md.followed(root), new)
    print(f"Filled {len(fills)} of {len(items)} in {NAME}.")
    for command in (todos.bare(text) for todo, text in fills.items() if todo.is_verify):
        review.advise_on_verify(command)
    return 0


def _show(proposal: Proposal) -> None:
    print(f"{NAME}:{proposal.todo.line}: {_short(proposal.todo.text)}")
    if proposal.objection:
        print(f"  kept: {proposal.objection}")
        return
    for path, quote in proposal.citations:
        print(f"  from {one_line(path)}{f': {_short(quote)}' if quote else ''}")


def _short(text: str) -> str:
    words = one_line(text)
    return words if len(words) <= 90 else f"{words[:89]}…"
