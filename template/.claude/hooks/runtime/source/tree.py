"""One parse and one traversal of a file, shared by all that read facts from it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ast_grep_py import Rule, SgNode, SgRoot

from runtime.source.facts import Annotation, Shadow

_ANNOTATION = re.compile(r"@?\s*(?:(\w+)\s*:\s*)?([\w$]+(?:\s*\.\s*[\w$]+)*)\s*")


class Grammar(NamedTuple):
    """The node kinds of a language that play each part."""

    language: str
    comments: tuple[str, ...]
    identifier: str  # a name in an expression; a name in a type is a `type_identifier`
    types: tuple[str, ...]
    writes: tuple[str, ...]
    returns: str
    variables: tuple[str, ...]
    functions: tuple[str, ...]
    blocks: tuple[str, ...]
    bodies: tuple[str, ...]  # of types
    others: tuple[str, ...] = ()


class Tree:
    def __init__(self, text: str, grammar: Grammar, parsed: str) -> None:
        """`parsed` is what the parser is shown: the text, with some characters replaced one for one."""
        self.grammar = grammar
        self.root = SgRoot(parsed, grammar.language).root()
        self.nodes: dict[str, list[SgNode]] = defaultdict(list)
        for node in self.root.find_all(any=_wanted(grammar)):
            self.nodes[node.kind()].append(node)
        # The text with its comments blanked, so that a piece of it can be read as it stands.
        self.code = _blanked(text, map(span, self.of_kinds(grammar.comments)))
        word = SgNode.text if grammar.language == "java" or text.isascii() else self.text
        identifiers: dict[str, list[SgNode]] = defaultdict(list)
        for node in self.nodes[grammar.identifier]:
            identifiers[word(node)].append(node)
        self.identifiers = identifiers

    def of_kinds(self, kinds: Iterable[str]) -> list[SgNode]:
        """In the order of the text."""
        return sorted((node for kind in kinds for node in self.nodes[kind]), key=start)

    def text(self, node: SgNode | None) -> str:
        if node is None:
            return ""
        extent = node.range()
        return self.code[extent.start.index : extent.end.index]

    def annotation(self, node: SgNode, target: str = "") -> Annotation:
        at, end = span(node)
        head = _ANNOTATION.match(self.code, at, end)
        if not head:
            return Annotation("", at)
        arguments = self.code[head.end() + 1 : end - 1].strip()
        return Annotation("".join(head[2].split()), at, arguments, head[1] or target)

    def variable(self, name: SgNode) -> tuple[Shadow, bool] | None:
        """If the identifier declares a variable: where it is visible, and whether it is a field."""
        declaration = name.parent()
        if declaration is None or declaration.kind() not in self.grammar.variables:
            return None
        declared = declaration.field("name") or child(declaration, self.grammar.identifier)
        if declared is None or start(declared) != start(name):
            return None
        scope = enclosing(declaration, self.grammar.blocks + self.grammar.functions + self.grammar.bodies)
        first, last = span(scope or self.root)
        is_field = scope is None or scope.kind() in self.grammar.bodies
        return Shadow(self.text(name), first if is_field else start(name), last), is_field

    def type_variables(self) -> list[Shadow]:
        found = []
        for node in self.nodes["type_parameter"]:
            name, group = child(node, "type_identifier"), node.parent()
            if name and group and (owner := group.parent()):
                found.append(Shadow(self.text(name), *span(owner)))
        return found


@cache
def _wanted(grammar: Grammar) -> list[Rule]:
    kinds = (
        *(grammar.identifier, "type_identifier", "type_parameter", grammar.returns),
        *(grammar.comments + grammar.types + grammar.writes + grammar.others),
    )
    return [{"kind": kind} for kind in kinds]


def start(node: SgNode) -> int:
    return node.range().start.index


def span(node: SgNode) -> tuple[int, int]:
    extent = node.range()
    return extent.start.index, extent.end.index


def child(node: SgNode | None, *kinds: str) -> SgNode | None:
    for each in node.children() if node else ():
        if each.kind() in kinds:
            return each
    return None


def members(body: SgNode | None, *wrappers: str) -> list[SgNode]:
    """The children of a body, also those that the parser wrapped because it stumbled."""
    found = []
    pending = body.named_children()[::-1] if body else []
    while pending:
        node = pending.pop()
        if node.kind() in ("ERROR", *wrappers):
            pending += node.named_children()[::-1]
        else:
            found.append(node)
    return found


def enclosing(node: SgNode, kinds: tuple[str, ...]) -> SgNode | None:
    parent = node.parent()
    while parent and parent.kind() not in kinds:
        parent = parent.parent()
    return parent


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces, position = [], 0
    for first, last in spans:
        if first >= position:
            pieces += [text[position:first], " " * (last - first)]
            position = last
    return "".join(pieces) + text[position:]
