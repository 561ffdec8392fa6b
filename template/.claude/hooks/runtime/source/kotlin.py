"""The Kotlin front end: the file and its types."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ast_grep_py import SgNode

from runtime.source import flow
from runtime.source.assembly import Nesting, assemble
from runtime.source.facts import ANONYMOUS, Import, Kind, SourceFile, TypeDeclaration, kotlin_file_class
from runtime.source.kotlin_members import TYPE_KINDS, Members, modifiers
from runtime.source.references import References
from runtime.source.tree import Grammar, Tree, child, members, span, start

_BODIES = ("class_body", "enum_class_body")
_GRAMMAR = Grammar(
    language="kotlin",
    comments=("line_comment", "multiline_comment"),
    identifier="simple_identifier",
    types=("class_declaration", "object_declaration", "type_alias"),
    writes=("assignment", "postfix_expression", "prefix_expression"),
    returns="jump_expression",
    variables=("variable_declaration", "parameter", "class_parameter", "enum_entry"),
    functions=("function_declaration", "anonymous_function", "getter", "setter", "secondary_constructor"),
    blocks=("statements", "lambda_literal", "for_statement"),
    bodies=(*_BODIES, "class_declaration"),
    others=("class_body", "object_literal", "ERROR"),
)
_NAME = r"[\w`]+(?:\s*\.\s*[\w`]+)*"
_PACKAGE = re.compile(rf"package\s+({_NAME})")
_IMPORT = re.compile(rf"[\s;]*+import\s+({_NAME})(?:\s*\.\s*(\*)|\s+as\s+([\w`]+))?")
_JVM_NAME = re.compile(r'@file\s*:[^@]*?JvmName\s*\(\s*(?:name\s*=\s*)?"([^"]+)"')
_KEYWORDS: dict[str, Kind] = {
    "interface": "interface",
    "enum": "enum",
    "annotation": "annotation",
    "object": "object",
    "typealias": "alias",
}
# A line break for the parser that is none for line numbers.
_BREAK = "\x1c"


def read(path: str, text: str) -> SourceFile:
    tree = _tree(text)
    if _stumbled(tree):
        text = _eased(tree, text)
        tree = _tree(text)
    header = child(tree.root, "package_header")
    named = _PACKAGE.match(tree.code, start(header)) if header else None
    preamble = [span(node)[1] for node in tree.root.children() if node.kind() == "file_annotation"]
    imports, header_end = _imports(tree.code, named.end() if named else max(preamble, default=0))
    types = flow.trace(tree, _types(tree)) + _top_level_code(tree, path, header_end)
    package = _plain(named[1]) if named else ""
    return assemble(path, text, package, imports, types, References(tree, imports, header_end))


def _tree(text: str) -> Tree:
    """The grammar cannot read names in Hangul and some other scripts, so it is shown Latin letters."""
    text = text.replace(_BREAK, "\n")
    return Tree(text, _GRAMMAR, parsed=re.sub(r"[^\x00-\x7f]", "X", text))


def _stumbled(tree: Tree) -> bool:
    """It also takes `object A { val b = 1 }` for an expression, and sees no error in that."""
    bodies = (tree.root, *tree.nodes["class_body"])
    stray = (node.kind().endswith(("expression", "literal")) for body in bodies for node in body.children())
    return bool(tree.nodes["ERROR"]) or any(stray)


def _eased(tree: Tree, text: str) -> str:
    """The grammar wants a line break before a closing brace. It replaces a space, if one is there."""
    braces = [start(node) for node in tree.root.find_all(regex=r"^\}$") if node.kind() == "}"]
    pieces = [text[first:last] for first, last in pairwise([0, *braces, len(text)])]
    closed = [piece if piece.endswith("\n") else piece.removesuffix(" ") + _BREAK for piece in pieces]
    return "".join(closed)


def _plain(name: str) -> str:
    return "".join(name.replace("`", "").split())


def _imports(code: str, position: int) -> tuple[list[Import], int]:
    imports = []
    while found := _IMPORT.match(code, position):
        position, name = found.end(), _plain(found[1])
        imports.append(Import(name, found[2] or _plain(found[3] or name.rpartition(".")[2]), found.start(1)))
    return imports, position


def _types(tree: Tree) -> list[TypeDeclaration]:
    types: list[TypeDeclaration] = []
    member_types = {start(node) for node in members(tree.root)}
    nesting = Nesting()
    for node in tree.of_kinds((*_GRAMMAR.types, "object_literal")):
        is_anonymous = node.kind() == "object_literal"
        name = node if is_anonymous else child(node, "type_identifier")
        if name is None:
            continue
        first, last = span(node)
        keywords, annotations = modifiers(tree, node)
        keywords += [each.kind() for each in node.children()]
        kind: Kind = next((_KEYWORDS[word] for word in _KEYWORDS if word in keywords), "class")
        simple = ANONYMOUS if is_anonymous else _plain(tree.text(name))
        found = Members(tree, simple, in_interface=kind == "interface")
        found.add_primary_constructor(child(node, "primary_constructor"))
        found.add(child(node, *_BODIES), static=False)
        local = is_anonymous or first not in member_types
        if not local:
            member_types.update(found.nested)
        declared = TypeDeclaration(
            nesting.enter(simple, first, last),
            "anonymous" if is_anonymous else kind,
            start(name),
            first,
            last,
            abstract=kind in ("interface", "annotation") or "abstract" in keywords or "sealed" in keywords,
            local=local,
            annotations=annotations,
            supertypes=tuple(_supertypes(tree, node)),
            fields=tuple(found.fields),
            methods=tuple(found.methods),
            constructors=tuple(found.constructors),
            superclass=_superclass(tree, node),
        )
        types.append(declared)
    return types


def _supertypes(tree: Tree, node: SgNode) -> Iterator[str]:
    if node.kind() == "type_alias":
        yield tree.text(child(node, *TYPE_KINDS))
    for clause in node.children():
        if clause.kind() == "delegation_specifier":
            holder = child(clause, "constructor_invocation", "explicit_delegation") or clause
            yield tree.text(child(holder, *TYPE_KINDS))


def _superclass(tree: Tree, node: SgNode) -> str:
    clauses = (each for each in node.children() if each.kind() == "delegation_specifier")
    calls = (child(clause, "constructor_invocation") for clause in clauses)
    return next((tree.text(child(call, *TYPE_KINDS)) for call in calls if call), "")


def _top_level_code(tree: Tree, path: str, header_end: int) -> list[TypeDeclaration]:
    """The class that the compiler makes of functions and properties outside any type."""
    found = Members(tree, "", in_interface=False)
    found.add(tree.root, static=True)
    if not found.fields and not found.methods:
        return []
    renamed = _JVM_NAME.search(tree.code, 0, header_end)
    name = renamed[1] if renamed else kotlin_file_class(path)
    place = (header_end, header_end, len(tree.code))
    return [TypeDeclaration(name, "file", *place, fields=tuple(found.fields), methods=tuple(found.methods))]
