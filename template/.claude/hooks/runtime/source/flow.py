"""Where a type's fields are assigned, and which methods hand them out."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from ast_grep_py import SgNode

from runtime.source.facts import Method, Shadow, TypeDeclaration, Write
from runtime.source.snippets import branches, simple_name
from runtime.source.tree import Tree, enclosing, span, start

_WRITE = re.compile(r"(\+\+|--)?\s*(?:(\w+)\s*\.\s*)?([\w$]+)\s*(\+\+|--|(?:[-+*/%&|^]|<<|>>>?)?=)?\s*")
_RETURN = re.compile(
    r"\{\s*return\b[\s(]*+(this\s*\.\s*)?([^\W\d][\w$]*+)[\s);]*+\}|=\s*(this\.)?([^\W\d]\w*)"
)
_ASSIGN = re.compile(r"\{\s*(?:this\s*\.\s*)?[\w$]+\s*=\s*([\w$]+)\s*;?\s*(?:return\s+this\s*;?\s*)?\}")
_COLLECTION = re.compile(r"(?:List|Set|Map|Collection|Queue|Deque|Vector|Stack|Iterable)\b")
_START = attrgetter("start")
_NO_FIELDS = ("this", "null", "true", "false")


def read_body(body: str, parameters: str) -> tuple[bool, tuple[str, ...]]:
    """Whether a method's body has logic, and the field that it returns if that is all it does."""
    if getter := _RETURN.fullmatch(body):
        name = getter[2] or getter[4]
        if name in _NO_FIELDS or (not (getter[1] or getter[3]) and name in _words(parameters)):
            return True, ()
        return False, (name,)
    setter = _ASSIGN.fullmatch(body)
    return bool(body) and not (setter and setter[1] in _words(parameters)), ()


def trace(tree: Tree, types: list[TypeDeclaration]) -> list[TypeDeclaration]:
    """The types, with the writes and returns of the fields that rules ask about."""
    return [_traced(tree, each, types) if each.annotations or each.supertypes else each for each in types]


def _words(text: str) -> list[str]:
    return re.findall(r"[\w$]+", text)


def _traced(tree: Tree, declared: TypeDeclaration, types: list[TypeDeclaration]) -> TypeDeclaration:
    embeddable = any(simple_name(each.name) == "Embeddable" for each in declared.annotations)
    names = {
        field.name
        for field in declared.fields
        if not field.static and (embeddable or not field.type or _COLLECTION.search(field.type))
    }
    if not names:
        return declared
    scope = _Scope(tree, declared, types)
    writes: dict[str, list[Write]] = defaultdict(list)
    for name, write in scope.writes(names):
        writes[name].append(write)
    returns = sorted(scope.returns(names))
    fields = tuple(
        field._replace(writes=(*field.writes, *writes[field.name])) if field.name in writes else field
        for field in declared.fields
    )
    methods = tuple(_with_returns(method, returns) for method in declared.methods)
    return declared._replace(fields=fields, methods=methods)


def _with_returns(method: Method, returns: list[tuple[int, str]]) -> Method:
    inside = returns[bisect_left(returns, (method.start,)) : bisect_left(returns, (method.end,))]
    return method._replace(returned=tuple(name for _, name in inside)) if inside else method


class _Scope:
    """The code inside one type."""

    def __init__(self, tree: Tree, declared: TypeDeclaration, types: list[TypeDeclaration]) -> None:
        self._tree, self._type = tree, declared
        first, last = (bisect_left(types, at, key=_START) for at in (declared.start + 1, declared.end))
        self._inner_with: dict[str, list[TypeDeclaration]] = defaultdict(list)  # by the name of a field
        for inner in types[first:last]:
            for field in inner.fields:
                self._inner_with[field.name].append(inner)
        later: list[Method | TypeDeclaration] = [*types[first:last]]
        later += (each for each in declared.methods if each.has_logic or not each.property)
        self._after_construction = bytearray(declared.end - declared.start)  # a flag for each character
        for each in later:
            size = each.end - each.start
            self._after_construction[each.start - declared.start : each.end - declared.start] = b"\1" * size
        self._locals: dict[str, list[Shadow]] = {}

    def writes(self, names: set[str]) -> Iterator[tuple[str, Write]]:
        for _, at, end in self._inside(*self._tree.grammar.writes):
            write = _WRITE.match(self._tree.code, at, end)
            if (
                write
                and write[3] in names
                and (write[1] or write[4])
                and self._is_field(write[2], write[3], at)
            ):
                outside = self._after_construction[at - self._type.start]
                yield write[3], Write(self._value(self._tree.code[write.end() : end], at), not outside)

    def returns(self, names: set[str]) -> Iterator[tuple[int, str]]:
        """Each returned field, with where its method starts."""
        grammar = self._tree.grammar
        for node, at, end in self._inside(grammar.returns):
            statement = self._tree.code[at:end]
            if not statement.startswith("return") or names.isdisjoint(_words(statement)):
                continue
            for value in branches(statement.removeprefix("return").strip("; \t\r\n")):
                receiver, _, name = "".join(value.split()).rpartition(".")
                if name in names and receiver in ("", "this") and self._is_field(receiver, name, at):
                    function = enclosing(node, grammar.functions)
                    if function and not enclosing(function, grammar.functions):
                        yield start(function), name

    def _inside(self, *kinds: str) -> Iterator[tuple[SgNode, int, int]]:
        for kind in kinds:
            yield from ((node, *span(node)) for node in self._within(self._tree.nodes[kind]))

    def _within(self, nodes: list[SgNode]) -> list[SgNode]:
        first, last = (bisect_left(nodes, at, key=start) for at in (self._type.start, self._type.end))
        return nodes[first:last]

    def _is_field(self, receiver: str | None, name: str, at: int) -> bool:
        if receiver and receiver != "this":
            return True
        if any(inner.start <= at < inner.end for inner in self._inner_with.get(name, ())):
            return False
        return bool(receiver) or self._local(name, at) is None

    def _local(self, name: str, at: int) -> Shadow | None:
        if name not in self._locals:
            variables = map(self._tree.variable, self._within(self._tree.identifiers.get(name, [])))
            self._locals[name] = [each[0] for each in variables if each and not each[1]]
        return next((each for each in self._locals[name] if each.start <= at < each.end), None)

    def _value(self, value: str, at: int) -> str:
        """A local variable stands for its first value."""
        local = self._local(value, at) if value.isidentifier() else None
        first = local and re.match(r"[\w$]+\s*=\s*([^;]*)", self._tree.code[local.start : at])
        return first[1] if first else value
