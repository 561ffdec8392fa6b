"""Asking a person at a terminal."""

import sys
from typing import NamedTuple

from rich.console import Console

from runtime.errors import HarnessError


class Consent(NamedTuple):
    yes: bool
    dry_run: bool

    def check_possible(self) -> None:
        """Called first, so that no model is paid for a change that nobody can accept."""
        if not (self.yes or self.dry_run or is_present()):
            raise HarnessError(
                "there is no terminal to ask on. Pass --yes to make the change, or --dry-run to see it."
            )

    def given(self, question: str) -> bool:
        return not self.dry_run and (self.yes or confirm(question, default=False))


def is_present() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def confirm(question: str, *, default: bool) -> bool:
    import questionary

    try:
        # With auto_enter, the Enter that people type after "y" would answer the next question.
        return bool(questionary.confirm(question, default=default, auto_enter=False).unsafe_ask())
    except EOFError:
        raise KeyboardInterrupt from None


def console() -> Console:
    """Prints brackets and colons as they are."""
    return Console(markup=False, emoji=False, highlight=False)
