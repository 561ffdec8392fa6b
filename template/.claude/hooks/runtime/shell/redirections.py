"""Puts redirections where the shell does.

The grammar hangs `a && b > f` on the whole list, and takes the words after `> f` for more file names.
"""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from ast_grep_py import SgNode

from runtime.shell.command import UNKNOWN, Command, Output
from runtime.shell.respelling import TEXT_DESCRIPTOR
from runtime.shell.words import Words

_CHAINS = ("list", "pipeline", "redirected_statement")
_JOINS = ("|", "|&", "&&", "||")


class Link(NamedTuple):
    node: SgNode | None
    join: str  # the operator before it
    redirects: list[SgNode]

    @property
    def piped(self) -> bool:
        return self.join in ("|", "|&")


def links(chain: SgNode) -> list[Link]:
    """The statements of `a && b | c > f`, in order. No recursion: a long chain is a deep tree."""
    found: list[Link] = []
    pending, join = [chain], "&&"
    while pending:
        node = pending.pop()
        kind = node.kind()
        if kind in _CHAINS:
            pending += reversed(node.children())
        elif kind in _JOINS:
            join = kind
        elif kind.endswith("_redirect"):
            if join:
                found.append(Link(None, join, []))
            found[-1].redirects.append(node)
            join = ""
        elif node.is_named() and kind != "comment":
            found.append(Link(node, join, []))
            join = ""
    return found


def apply(redirects: Iterable[SgNode], command: Command, words: Words) -> tuple[Command, list[str]]:
    """The command with these redirections, and its arguments that stood among them."""
    arguments = []
    for node in redirects:
        parts = list(takewhile(lambda child: child.kind() != "ERROR", node.children()))
        descriptor = parts.pop(0).text() if parts and parts[0].kind() == "file_descriptor" else "1"
        if len(parts) < 2:
            continue
        operator = parts[0].kind()
        arguments += words.expand(parts[2:])
        if descriptor == TEXT_DESCRIPTOR:
            command = command._replace(stdin=words.value(parts[1]).removesuffix("\n") + "\n")
            continue
        target = (words.expand(parts[1:2]) or [UNKNOWN])[0]
        if operator == "<":
            command = command._replace(stdin=None, stdin_file=target)
        elif ">" in operator and not (operator == ">&" and target.rstrip("-").isdigit()):
            command = command._replace(
                outputs=(*command.outputs, Output(target, ">>" in operator, descriptor))
            )
    return command, arguments
