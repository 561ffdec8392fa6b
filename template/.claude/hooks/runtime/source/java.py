"""The Java front end."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from runtime.source import flow, lombok
from runtime.source.assembly import Nesting, assemble
from runtime.source.facts import (
    ANONYMOUS,
    PACKAGE_INFO,
    Annotation,
    Field,
    Import,
    Kind,
    LombokDefaults,
    Method,
    SourceFile,
    TypeDeclaration,
    Visibility,
    Write,
)
from runtime.source.references import References
from runtime.source.tree import Grammar, Tree, child, members, span, start

_KINDS: dict[str, Kind] = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
_CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")
_ANNOTATIONS = ("marker_annotation", "annotation")
_VISIBILITIES: tuple[Visibility, ...] = ("private", "public", "protected")
_GRAMMAR = Grammar(
    language="java",
    comments=("line_comment", "block_comment"),
    identifier="identifier",
    types=tuple(_KINDS),
    writes=("assignment_expression", "update_expression"),
    returns="return_statement",
    variables=("variable_declarator", "formal_parameter", "enum_constant", "enhanced_for_statement"),
    functions=("method_declaration", "lambda_expression", *_CONSTRUCTORS),
    blocks=("block", "constructor_body"),
    bodies=("class_body", "interface_body", "enum_body", "record_declaration"),
    others=("class_body",),
)
# The packages that rules ask about, of the modules that can be imported whole.
_MODULES = {
    "java.base": ("java.util", "java.util.concurrent", "java.time", "java.security"),
    "java.sql": ("java.sql", "javax.sql"),
    "java.net.http": ("java.net.http",),
}
_NAME = r"[\w$]+(?:\s*\.\s*[\w$]+)*"
_PACKAGE = re.compile(rf"\bpackage\s+({_NAME})")
_IMPORT = re.compile(rf"[\s;]*+import\s+(?:static\s+|(module)\s+)?({_NAME})(\s*\.\s*\*)?\s*;")
_PLAIN_IMPORTS = re.compile(r"(?<=\n)import [\w .*]+;(?:\s*import [\w .*]+;)*+")


def read(path: str, text: str, defaults: LombokDefaults) -> SourceFile:
    # Imports are a third of the work of parsing, and are read from the text anyway.
    tree = Tree(text, _GRAMMAR, parsed=_PLAIN_IMPORTS.sub(lambda found: " " * len(found[0]), text, count=1))
    header = child(tree.root, "package_declaration")
    named = _PACKAGE.search(tree.code, *span(header)) if header else None
    imports, header_end = _imports(tree.code, span(header)[1] if header else 0)
    types = lombok.expand(flow.trace(tree, _types(tree)), imports, defaults)
    if header and path.endswith(f"{PACKAGE_INFO}.java"):
        marks = tuple(tree.annotation(node) for node in header.children() if node.kind() in _ANNOTATIONS)
        types.append(
            TypeDeclaration(PACKAGE_INFO, "package", start(header), *span(header), annotations=marks)
        )
    package = "".join(named[1].split()) if named else ""
    return assemble(path, text, package, imports, types, References(tree, imports, header_end))


def _imports(code: str, position: int) -> tuple[list[Import], int]:
    """Read from the text, since the grammar does not know `import module`."""
    imports = []
    while found := _IMPORT.match(code, position):
        position = found.end()
        name = "".join(found[2].split())
        if found[1]:
            imports += [Import(package, "*", found.start(2)) for package in _MODULES.get(name, ())]
        else:
            imports.append(Import(name, "*" if found[3] else name.rpartition(".")[2], found.start(2)))
    return imports, position


def _types(tree: Tree) -> list[TypeDeclaration]:
    types: list[TypeDeclaration] = []
    member_types: set[int] = set()
    nesting = Nesting()
    for node in tree.of_kinds((*_KINDS, "class_body")):
        if node.kind() == "class_body":
            types += _anonymous(tree, node, nesting)
            continue
        name = node.field("name")
        if name is None:
            continue
        first, last = span(node)
        kind = _KINDS[node.kind()]
        keywords, annotations = _modifiers(tree, node)
        nested = nesting.enter(name.text(), first, last)
        local = "." in nested and first not in member_types
        body = members(node.field("body"), "enum_body_declarations")
        if not local:
            member_types.update(start(each) for each in body if each.kind() in _KINDS)
        is_interface = kind in ("interface", "annotation")
        fields, methods, constructors = _members(tree, body, is_interface)
        declared = TypeDeclaration(
            nested,
            kind,
            start(name),
            first,
            last,
            abstract=is_interface or "abstract" in keywords,
            local=local,
            annotations=annotations,
            supertypes=tuple(_supertypes(tree, node)),
            fields=fields,
            methods=methods,
            constructors=constructors,
            superclass=tree.text(node.field("superclass")).removeprefix("extends").strip(),
        )
        types.append(_with_components(tree, node, declared) if kind == "record" else declared)
    return types


def _anonymous(tree: Tree, body: SgNode, nesting: Nesting) -> Iterator[TypeDeclaration]:
    around = body.parent()
    if around and around.kind() in ("object_creation_expression", "enum_constant"):
        first, last = span(body)
        fields, methods, _ = _members(tree, members(body), in_interface=False)
        name = nesting.enter(ANONYMOUS, first, last)
        yield TypeDeclaration(
            name, "anonymous", first, first, last, local=True, fields=fields, methods=methods
        )


def _modifiers(tree: Tree, node: SgNode) -> tuple[list[str], tuple[Annotation, ...]]:
    modifiers = node.child(0)
    if modifiers is None or modifiers.kind() != "modifiers":
        return [], ()
    keywords, annotations = [], []
    for each in modifiers.children():
        kind = each.kind()
        if kind in _ANNOTATIONS:
            annotations.append(tree.annotation(each))
        else:
            keywords.append(kind)
    return keywords, tuple(annotations)


def _visibility(keywords: list[str], in_interface: bool) -> Visibility:
    for visibility in _VISIBILITIES:
        if visibility in keywords:
            return visibility
    return "public" if in_interface else "package"


def _supertypes(tree: Tree, node: SgNode) -> Iterator[str]:
    for clause in node.named_children():
        if clause.kind() in ("superclass", "super_interfaces", "extends_interfaces"):
            yield from filter(str.strip, map(tree.text, members(clause, "type_list")))


def _members(
    tree: Tree, body: list[SgNode], in_interface: bool
) -> tuple[tuple[Field, ...], tuple[Method, ...], tuple[Method, ...]]:
    fields: list[Field] = []
    methods, constructors = [], []
    for node in body:
        kind = node.kind()
        if kind in ("field_declaration", "constant_declaration"):
            fields += _fields(tree, node, in_interface)
        elif kind == "method_declaration":
            methods.append(_method(tree, node, in_interface))
        elif kind in _CONSTRUCTORS:
            constructors.append(_method(tree, node, in_interface))
    return tuple(fields), tuple(methods), tuple(constructors)


def _fields(tree: Tree, node: SgNode, in_interface: bool) -> Iterator[Field]:
    keywords, annotations = _modifiers(tree, node)
    written, (first, last) = tree.text(node.field("type")), span(node)
    visibility = _visibility(keywords, in_interface)
    static, final = in_interface or "static" in keywords, in_interface or "final" in keywords
    for declarator in node.field_children("declarator"):
        name, value = declarator.field("name") or declarator, declarator.field("value")
        writes = (Write(tree.text(value), True),) if value and not static else ()
        full = f"{written}[]" if declarator.field("dimensions") else written
        yield Field(
            name.text(), start(name), first, last, full, visibility, static, final, annotations, writes
        )


def _method(tree: Tree, node: SgNode, in_interface: bool) -> Method:
    keywords, annotations = _modifiers(tree, node)
    name, parameters = node.field("name") or node, node.field("parameters")
    written = tree.text(parameters)
    count = 0
    if parameters and written != "()":
        count = sum(each.kind() in ("formal_parameter", "spread_parameter") for each in parameters.children())
    place = (name.text(), start(name), *span(node))
    result, visibility = tree.text(node.field("type")), _visibility(keywords, in_interface)
    behaviour = flow.read_body(tree.text(node.field("body")), written)
    return Method(*place, result, visibility, "static" in keywords, count, annotations, *behaviour)


def _with_components(tree: Tree, node: SgNode, record: TypeDeclaration) -> TypeDeclaration:
    fields, accessors = [], []
    written = {method.name for method in record.methods if not method.parameters}
    for component in members(node.field("parameters")):
        name = component.field("name") or child(child(component, "variable_declarator"), "identifier")
        if name is None:
            continue
        type_ = tree.text(component.field("type")) or f"{tree.text(child(component, 'type_identifier'))}[]"
        place = (name.text(), start(name), *span(component), type_)
        annotations = tuple(each._replace(target="param") for each in _modifiers(tree, component)[1])
        fields.append(Field(*place, "private", False, True, annotations))
        if name.text() not in written:
            accessors.append(Method(*place, "public", False, 0, returned=(place[0],), property=place[0]))
    return record._replace(fields=(*fields, *record.fields), methods=(*record.methods, *accessors))
