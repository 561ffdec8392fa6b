"""An aggregate root is created by a factory.

Why: a named factory says what happens in the business, and lets no half-built aggregate exist.

A factory is a public static method or Kotlin companion function that returns the root, also inside an
`Optional`, `Result`, `Either` or the like, or a `<Root>Factory` type in the aggregate. Lombok's
`staticName` and `staticConstructor` count; a builder does not. Abstract and sealed roots are left alone.

Bad:
    package shop.order.domain;
    @AggregateRoot class Order { public Order() {} }

Good:
    package shop.order.domain;
    @AggregateRoot class Order {
        private Order() {}
        public static Order place() { return new Order(); }
    }
"""

from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.aggregates import aggregate_of
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.source.facts import Method
from runtime.source.snippets import simple_name, type_arguments, type_head

_WRAPPERS = ("Optional", "Option", "Result", "Either", "Try", "Validation", "Validated", "Mono")


def check(unit: Unit) -> Iterator[Violation]:
    where = "a companion function" if unit.file.is_kotlin else "a public static method"
    for root in unit.types_with("aggregate_root"):
        if root.declared.abstract or root.kind not in ("class", "record"):
            continue
        if not any(_creates(each, root) for each in root.declared.methods) and not _has_factory_type(root):
            fix = f"Add {where} that says how a new {root.name} comes about, or a {root.name}Factory."
            yield Violation(root.at, WHOLE_TYPE, f"The aggregate root {root.name} has no factory.", fix)


def _creates(method: Method, root: Type) -> bool:
    if not method.static or method.visibility != "public" or method.property:
        return False
    if not method.type:
        return True  # inferred by Kotlin, so it may be the root
    head = type_head(method.type)
    results = map(type_head, type_arguments(method.type)) if simple_name(head) in _WRAPPERS else [head]
    return any((found := root.unit.resolve(each, method.at)) and found.type is root for each in results)


def _has_factory_type(root: Type) -> bool:
    name, project = f"{root.name}Factory", root.unit.project
    if any(each.name == name for each in root.unit.types):
        return True
    packages = (each.rpartition(".") for each in project.sources.names_ending(name, root.package))
    return any(
        simple == name and aggregate_of(package, project) == root.package for package, _, simple in packages
    )
