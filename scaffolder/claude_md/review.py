"""What a person is shown of a change to CLAUDE.md."""

import difflib
import shlex

from scaffolder.claude_md import NAME
from scaffolder.claude_md.text import printable
from scaffolder.terminal import console

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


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
