"""Kotlin's properties, functions and constructors, as the fields and methods that they compile to."""

import re

from ast_grep_py import SgNode

from runtime.source import flow
from runtime.source.facts import Annotation, Field, Method, Visibility
from runtime.source.kotlin_inference import infer
from runtime.source.tree import Tree, child, members, span, start

TYPE_KINDS = ("user_type", "nullable_type", "function_type", "parenthesized_type", "not_nullable_type")
_VISIBILITIES: dict[str, Visibility] = {"private": "private", "protected": "protected", "internal": "package"}


def modifiers(tree: Tree, node: SgNode | None, target: str = "") -> tuple[list[str], tuple[Annotation, ...]]:
    keywords, annotations = [], []
    for each in members(child(node, "modifiers")):
        if each.kind() != "annotation":
            keywords.append(each.text())
            continue
        site = tree.text(child(each, "use_site_target")).strip(": \t") or target
        listed = (part for part in each.children() if part.kind() in ("user_type", "constructor_invocation"))
        annotations += [tree.annotation(part, site)._replace(at=start(each)) for part in listed]
    return keywords, tuple(annotations)


def _visibility(keywords: list[str], default: Visibility = "public") -> Visibility:
    return next((_VISIBILITIES[word] for word in keywords if word in _VISIBILITIES), default)


class Members:
    """Gathers the members of one type."""

    def __init__(self, tree: Tree, owner: str, in_interface: bool) -> None:
        self.fields: list[Field] = []
        self.methods: list[Method] = []
        self.constructors: list[Method] = []
        self.nested: list[int] = []  # where its member types start
        self._tree, self._owner, self._in_interface = tree, owner, in_interface
        self._known: dict[str, str] = {}  # the types of the parameters and properties so far

    def add_primary_constructor(self, node: SgNode | None) -> None:
        if node is None:
            return
        parameters = [each for each in node.children() if each.kind() == "class_parameter"]
        keywords, annotations = modifiers(self._tree, node)
        place = (self._owner, start(node), *span(node), "")
        self.constructors.append(Method(*place, _visibility(keywords), False, len(parameters), annotations))
        for parameter in parameters:
            self._property(parameter, parameter, {}, static=False)

    def add(self, body: SgNode | None, static: bool) -> None:
        nodes = [node for node in members(body) if not node.kind().endswith("comment")]
        for index, node in enumerate(nodes):
            kind = node.kind()
            if kind == "property_declaration" and (variable := child(node, "variable_declaration")):
                self._property(node, variable, _accessors(node, nodes[index + 1 : index + 3]), static)
            elif kind == "function_declaration":
                self.methods.append(self._function(node, static))
            elif kind == "secondary_constructor":
                self.constructors.append(self._function(node, static=False))
            elif kind == "companion_object" and not static:
                self._add_companion(node)
            elif kind in self._tree.grammar.types:
                self.nested.append(start(node))

    def _add_companion(self, node: SgNode) -> None:
        """It also counts as a static constructor, which is what keeps its annotations."""
        place = ("Companion", start(node), *span(node), "")
        keywords, annotations = modifiers(self._tree, node)
        self.constructors.append(Method(*place, "private", True, 0, annotations))
        first = len(self.methods)
        self.add(child(node, "class_body"), static=True)
        if "private" in keywords:
            self.methods[first:] = [each._replace(visibility="private") for each in self.methods[first:]]

    def _function(self, node: SgNode, static: bool) -> Method:
        tree = self._tree
        keywords, annotations = modifiers(tree, node)
        name = child(node, "simple_identifier")
        parameters = child(node, "function_value_parameters")
        count = sum(each.kind() == "parameter" for each in members(parameters))
        body = tree.text(child(node, "function_body")).strip()
        written = tree.text(child(node, *TYPE_KINDS))
        if not written and body.startswith("="):
            written = infer(body[1:].strip(), self._known, self._owner)
        has_logic, returned = flow.read_body(body, tree.text(parameters))
        return Method(
            tree.text(name).strip("`") or self._owner,
            start(name or node),
            *span(node),
            type=written or ("" if body.startswith("=") else "Unit"),
            visibility=_visibility(keywords),
            static=static,
            parameters=count + bool(child(node, "receiver_type")),
            annotations=annotations,
            has_logic=has_logic,
            returned=returned,
        )

    def _property(self, node: SgNode, variable: SgNode, accessors: dict[str, SgNode], static: bool) -> None:
        tree, identifier = self._tree, child(variable, "simple_identifier")
        if identifier is None:
            return
        is_parameter = node.kind() == "class_parameter"
        keywords, annotations = modifiers(tree, node, "param" if is_parameter else "")
        name, value = tree.text(identifier).strip("`"), _initial_value(tree, node)
        bodies = {kind: tree.text(child(each, "function_body")).strip() for kind, each in accessors.items()}
        written = tree.text(child(variable, *TYPE_KINDS))
        written = written or infer(value or bodies.get("getter", "")[1:].strip(), self._known, self._owner)
        self._known[name] = written = f"Array<{written}>" if "vararg" in keywords else written
        binding = tree.text(child(node, "binding_pattern_kind"))
        if not binding:
            return
        end = max(span(each)[1] for each in (node, *accessors.values()))
        visibility = _visibility(keywords)
        is_exposed = any(each.name == "JvmField" for each in annotations)
        place = (name, start(identifier), start(node), end)
        field = Field(
            *place, written, visibility if is_exposed else "private", static, binding == "val", annotations
        )
        stored = self._has_backing_field(node, keywords, bodies, field.final, bool(value))
        if stored:
            self.fields.append(field)
        self._add_accessor(field, "getter", accessors.get("getter"), bodies.get("getter", ""), visibility)
        if not field.final:
            self._add_accessor(field, "setter", accessors.get("setter"), bodies.get("setter", ""), visibility)

    def _has_backing_field(
        self, node: SgNode, keywords: list[str], bodies: dict[str, str], final: bool, has_value: bool
    ) -> bool:
        if self._in_interface or "abstract" in keywords or child(node, "property_delegate", "receiver_type"):
            return False
        if has_value or not bodies.get("getter") or not (final or bodies.get("setter")):
            return True
        return any(re.search(r"\bfield\b", body) for body in bodies.values())

    def _add_accessor(
        self, field: Field, kind: str, node: SgNode | None, body: str, visibility: Visibility
    ) -> None:
        keywords, annotations = modifiers(self._tree, node)
        is_setter = kind == "setter"
        # Bare annotations go here too: a property without a field has nowhere else to keep them.
        annotations += tuple(each for each in field.annotations if each.target in (kind[:3], ""))
        parameter = self._tree.text(child(node, "parameter_with_optional_type"))
        has_logic, returned = flow.read_body(body, parameter)
        if not is_setter and (not body or returned == ("field",)):
            returned = (field.name,)
        accessor = Method(
            name=_accessor_name(field.name, is_setter),
            at=field.at,
            start=field.start,
            end=field.end,
            type="Unit" if is_setter else field.type,
            visibility=_visibility(keywords, visibility),
            static=field.static,
            parameters=int(is_setter),
            annotations=annotations,
            has_logic=has_logic,
            returned=returned,
            property=field.name,
        )
        self.methods.append(accessor)


def _accessor_name(name: str, is_setter: bool) -> str:
    if name.startswith("is") and len(name) > 2 and not name[2].islower():
        return f"set{name[2:]}" if is_setter else name
    return ("set" if is_setter else "get") + name[:1].upper() + name[1:]


def _accessors(node: SgNode, following: list[SgNode]) -> dict[str, SgNode]:
    """An accessor on a line of its own is parsed as the property's neighbour."""
    found = {each.kind(): each for each in node.children() if each.kind() in ("getter", "setter")}
    for each in following:
        if each.kind() not in ("getter", "setter"):
            break
        found[each.kind()] = each
    return found


def _initial_value(tree: Tree, node: SgNode) -> str:
    equals = child(node, "=")
    values = (tree.text(each).strip() for each in (equals.next_all() if equals else ()))
    return next(filter(None, values), "")
