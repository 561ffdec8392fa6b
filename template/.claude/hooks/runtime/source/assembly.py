"""The last steps of reading a file, which both languages share."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate

from runtime.source.facts import Allowance, Annotation, Field, Import, Method, SourceFile, TypeDeclaration
from runtime.source.references import References
from runtime.source.snippets import argument, inner_annotations, simple_name, string_value, type_head

# A project's own @Generated often just hides a class from coverage reports, so these are named in full.
_GENERATED = {
    "javax.annotation.Generated",
    "javax.annotation.processing.Generated",
    "jakarta.annotation.Generated",
    "org.springframework.aot.generate.Generated",
    "org.immutables.value.Generated",
    "org.apache.avro.specific.AvroGenerated",
    "io.grpc.stub.annotations.GrpcGenerated",
    "jakarta.persistence.metamodel.StaticMetamodel",
    "javax.persistence.metamodel.StaticMetamodel",
}
_QUERYDSL_BASES = ("EntityPathBase", "BeanPath", "RelationalPathBase", "ConstructorExpression")


def assemble(
    path: str,
    text: str,
    package: str,
    imports: Sequence[Import],
    types: Sequence[TypeDeclaration],
    references: References,
) -> SourceFile:
    return SourceFile(
        path,
        package,
        tuple(imports),
        tuple(types),
        references.uses,
        tuple(references.shadows),
        tuple(_allowances(types, imports)) if "AllowViolation" in text else (),
        bool(types) and _is_generated(types[0], imports),
        array("I", accumulate([len(line) + 1 for line in text.split("\n")[:-1]], initial=0)),
    )


class Nesting:
    """Names the types of a file, which it is shown in the order of the text."""

    def __init__(self) -> None:
        self._open: list[tuple[str, int]] = []

    def enter(self, name: str, start: int, end: int) -> str:
        """`Outer.name`, if the type lies in another."""
        while self._open and self._open[-1][1] <= start:
            self._open.pop()
        nested = f"{self._open[-1][0]}.{name}" if self._open else name
        self._open.append((nested, end))
        return nested


def possible_names(name: str, imports: Sequence[Import]) -> list[str]:
    """What a name may stand for, as far as this file alone can tell."""
    head, dot, rest = name.partition(".")
    if named := [each.name + dot + rest for each in imports if each.alias == head]:
        return named
    return [name, *(f"{each.name}.{name}" for each in imports if each.alias == "*")]


def _is_generated(first: TypeDeclaration, imports: Sequence[Import]) -> bool:
    if first.name.startswith("Q") and any(
        simple_name(type_head(each)) in _QUERYDSL_BASES for each in first.supertypes
    ):
        return True
    return any(
        not _GENERATED.isdisjoint(possible_names(each.name, imports))
        for each in first.annotations
        if each.name.endswith(("Generated", "Metamodel"))
    )


def _allowances(types: Sequence[TypeDeclaration], imports: Sequence[Import]) -> Iterator[Allowance]:
    for declared in types:
        places: list[tuple[str, TypeDeclaration | Field | Method]] = [(declared.name, declared)]
        places += [(f"{declared.name}.{member.name}", member) for member in declared.members]
        seen = set()
        for name, place in places:
            for use in _exceptions(place.annotations, imports):
                rule, reason = string_value(argument(use, "rule")), string_value(argument(use, "reason", 1))
                # A Kotlin property's annotations are on its field and on its accessors.
                if reason.strip() and use not in seen:
                    seen.add(use)
                    yield Allowance(rule, " ".join(reason.split()), name, use.at, place.start, place.end)


def _exceptions(annotations: Sequence[Annotation], imports: Sequence[Import]) -> Iterator[Annotation]:
    for outer in annotations:
        for each in (outer, *inner_annotations(outer)):
            if simple_name(possible_names(each.name, imports)[0]) == "AllowViolation":
                yield each
