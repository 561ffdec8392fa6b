"""Finds the dotted names that code uses.

The tree says which words are code, and the name around each is read from the text. So both languages
share this, and it also works where the parser stumbled.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence

from ast_grep_py import SgNode

from runtime.source.facts import METHOD_REFERENCE, Import, Shadow, Use
from runtime.source.tree import Tree, span, start

# Kotlin's extension functions that rules ask about. They are recorded as `.random`.
_EXTENSIONS = frozenset({"random", "randomOrNull", "shuffled", "shuffle"})
_WORD = r"[\w$]+"
_TAIL = re.compile(
    rf"((?:\s*+\.\s*+{_WORD})*+)\s*+(?:::\s*({_WORD})|\(\s*+([\w$]+(?:\s*+\.\s*+{_WORD})*+|[^)]?))?"
)
_LONE_TYPE = re.compile(r"(?:(?<=[(<])|(?<=[\w,] ))[A-Z]\w*+(?=[<>,)]| [a-z])")
_QUALIFIER_BACKWARDS = re.compile(rf"(?:\s*+\.\s*+{_WORD})++(\s*+\.(?!\.))?")
# What stands before a method reference can tell whether it is called with an argument.
_GIVEN_TO = r"\s*\w+\s*(?:=|\([^()]*\)\s*\{\s*return)"
_SUPPLIER_BEFORE = rf"(?:(?:orElseGet|withInitial|generate)\s*\(|Supplier\s*<[\w.\s]+>{_GIVEN_TO})\s*$"
_FUNCTION_BEFORE = rf"(?:\.(?:map|let)\s*\(|Function\s*<\s*([\w.]+)\s*,[\w.\s]+>{_GIVEN_TO})\s*$"
_TYPE_BEFORE = r"\b[A-Z]\w*[a-z]\w*\s*\.\s*$"
_FIRST_VALUE = re.compile(r"\s*=\s*([\w.]+)")
_KOTLIN_TYPE = re.compile(r"\s*:\s*([\w.]+)")
_WORD_BACKWARDS = re.compile(r"\s+(\w+)")
_LOOK_BACK = 400


class References:
    def __init__(self, tree: Tree, imports: Sequence[Import], header_end: int) -> None:
        self.uses: dict[str, list[Use]] = {}
        self.shadows: list[Shadow] = tree.type_variables()
        self._tree, self._code, self._header_end = tree, tree.code, header_end
        self._kotlin = tree.grammar.language == "kotlin"
        self._imported = {each.alias for each in imports}
        # A wildcard can bring in functions and constants: any in Kotlin, a type's in Java.
        self._any_member = self._kotlin or any(
            each.alias == "*" and not each.name.islower() for each in imports
        )
        self._declarations: dict[str, list[tuple[int, str]]] = {}
        self._read()

    def _read(self) -> None:
        code, uses = self._code, self.uses
        for node in self._tree.nodes["type_identifier"]:
            at = start(node)
            # Most types stand alone, and there are so many that it pays to see that at a glance.
            if at > self._header_end and (alone := _LONE_TYPE.match(code, at)):
                uses.setdefault(alone[0], []).append((at, None))
            else:
                self._add(node, self._tree.text(node), at, is_type=True)
        for word, nodes in self._tree.identifiers.items():
            if self._any_member or not word[:1].islower() or word in self._imported:
                for node in nodes:
                    self._add(node, word, node.range().start.index, is_type=False)

    def _add(self, node: SgNode, word: str, at: int, is_type: bool) -> None:
        end = _receiver_end(node) if is_type and self._kotlin else None
        tail = _TAIL.match(self._code, at + len(word), end or len(self._code))
        if at < self._header_end or not word or tail is None:
            return
        if word[0].islower() and not self._may_be_global(word, tail, is_type):
            return
        before = self._code[at - _LOOK_BACK if at > _LOOK_BACK else 0 : at].rstrip()
        last = before[-1:]
        if last == "." and not before.endswith(".."):
            self._add_qualified(word, at, tail, is_type)
        elif last == ":" and before.endswith("::"):
            if self._kotlin and not before[-3:-2].isalnum():
                self.uses.setdefault(word, []).append((at, METHOD_REFERENCE))
        elif tail.lastindex != 1 or tail[1]:
            self._record(word, at, tail)
        elif is_type or last == "@":
            self.uses.setdefault(word, []).append((at, None))
        else:
            self._add_bare(node, word, at)

    def _may_be_global(self, word: str, tail: re.Match[str], is_type: bool) -> bool:
        """Whether a lower-case word can be more than a variable or the start of a package."""
        if is_type:
            return not tail[1]
        return word in self._imported or (tail[3] is not None and not tail[1])

    def _add_bare(self, node: SgNode, word: str, at: int) -> None:
        """A word on its own in an expression: a variable, an imported constant or a Kotlin object."""
        like_a_type = not word.isupper() or len(word) <= len("UUID")
        if like_a_type and (variable := self._tree.variable(node)):
            self.shadows += [variable[0]] if word[0].isupper() else []
        elif self._kotlin:
            self.uses.setdefault(f"{word}.Companion", []).append((at, None))
        elif self._any_member or word in self._imported:
            self.uses.setdefault(word, []).append((at, None))

    def _add_qualified(self, word: str, at: int, tail: re.Match[str], is_type: bool) -> None:
        if self._kotlin and word in _EXTENSIONS and not re.search(_TYPE_BEFORE, self._before(at)):
            self._record(f".{word}", at, tail)
        if self._kotlin and word[0].islower() and word in self._imported:
            self._record(word, at, tail)  # an imported extension
        if word[0].islower() and not is_type and not self._kotlin:
            return
        qualifier = _QUALIFIER_BACKWARDS.match(self._before(at)[::-1])
        if not qualifier or qualifier[1]:
            return  # a member of some expression
        package = "".join(qualifier[0].split())[::-1]
        segments = package.split(".")[:-1]
        if segments[0] in ("this", "it") or (word[0].islower() and not is_type and len(segments) == 1):
            return  # a variable's member
        if all(segment[:1].islower() for segment in segments):
            is_object = self._kotlin and not is_type and tail.lastindex == 1 and not tail[1]
            self._record(package + word + (".Companion" if is_object else ""), at - qualifier.end(), tail)

    def _record(self, name: str, at: int, tail: re.Match[str]) -> None:
        rest, referenced, first = tail.groups()
        if rest:
            name += "".join(rest.split())
        if referenced:
            name, first = f"{name}.{referenced}", METHOD_REFERENCE
            if referenced == "new" and re.search(_SUPPLIER_BEFORE, self._before(at)):
                first = ""
            elif referenced == "now" and (function := re.search(_FUNCTION_BEFORE, self._before(at))):
                first = function[1] or "it"
        elif first and name.endswith("now"):
            first = self._declared_type("".join(first.split()).removeprefix("this."), at)
        self.uses.setdefault(name, []).append((at, first))

    def _before(self, at: int) -> str:
        return self._code[max(at - _LOOK_BACK, 0) : at]

    def _declared_type(self, variable: str, at: int) -> str:
        """Tells `now(clock)` from `now(zone)`: the type or first value of the nearest such variable."""
        if variable not in self._declarations:
            places = map(span, self._tree.identifiers.get(variable, ()))
            found = [(first, type_) for first, last in places if (type_ := self._declared_as(first, last))]
            self._declarations[variable] = found or [(0, variable)]
        declarations = self._declarations[variable]
        return declarations[max(bisect_left(declarations, (at, "")) - 1, 0)][1]

    def _declared_as(self, at: int, end: int) -> str:
        """Empty if the name at this place is only used."""
        if self._kotlin and (typed := _KOTLIN_TYPE.match(self._code, end)):
            return typed[1]
        before = _WORD_BACKWARDS.match(self._before(at)[::-1])
        word = before[1][::-1] if before else ""
        if word in ("val", "var") and (value := _FIRST_VALUE.match(self._code, end)):
            return value[1]
        return word if word[:1].isupper() and not self._kotlin else ""


def _receiver_end(name: SgNode) -> int | None:
    """In `fun Random.nextPrice()`, the dotted name ends where the receiver's type does."""
    written = name.parent()
    around = written.parent() if written else None
    return span(around)[1] if around and around.kind() == "receiver_type" else None
