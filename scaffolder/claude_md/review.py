"""Shows a change, and asks before it is made."""

import difflib
import shlex
import sys
from typing import NamedTuple

from rich.console import Console

from runtime.errors import HarnessError
from scaffolder.claude_md import NAME
from scaffolder.claude_md.text import printable

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


class Consent(NamedTuple):
    yes: bool
    dry_run: bool

    def check_possible(self) -> None:
        """Called first, so that no model is paid for a change that nobody can accept."""
        if not (self.yes or self.dry_run or has_terminal()):
            raise HarnessError(
                "there is no terminal to ask on. Pass --yes to make the change, or --dry-run to see it."
            )

    def given(self, question: str) -> bool:
        return not self.dry_run and (self.yes or confirm(question, default=False))


def has_terminal() -> bool:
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


def show_diff(old: str, new: str, name: str = NAME) -> None:
    terminal = console()
    before, after = (printable(text).splitlines() for text in (old, new))
    print()
    for line in difflib.unified_diff(before, after, name, name, n=2, lineterm=""):
        terminal.print(line, style=_COLOURS.get(line[0]), soft_wrap=True)
    print()


def advise_on_verify(command: str) -> None:
    print("To have the harness itself verify with that command, commit and run:")
    print(f"  scaffolder update -d {shlex.quote(f'verify={command}')}")
