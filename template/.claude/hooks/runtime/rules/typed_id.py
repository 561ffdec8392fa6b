"""An entity refers to others by a typed id.

Why: the compiler cannot tell one `long` or `String` from another, so ids get swapped.

Applies to instance fields named `*Id` of roots and internal entities that are a `String`, `UUID`, `long`,
`int` or a box of one, also behind a Kotlin typealias. The entity's own key is allowed: `id`, `<ownType>Id`,
or a field with `@Id`, `@EmbeddedId` or `@Identity`.

Bad:
    package shop.order.domain;
    @AggregateRoot class Order { private long customerId; }

Good:
    package shop.order.domain;
    @AggregateRoot class Order { private CustomerId customerId; }
"""

from collections.abc import Iterator

from runtime.model.libraries import IDENTITY, RAW_IDS
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.source.facts import Annotation
from runtime.source.snippets import type_head


def check(unit: Unit) -> Iterator[Violation]:
    for owner in unit.types_with("aggregate_root", "aggregate_internal"):
        on_getters: dict[tuple[str, ...], list[Annotation]] = {}
        for method in owner.declared.methods:
            on_getters.setdefault(method.returned, []).extend(method.annotations)
        for field in owner.instance_fields:
            name = field.name.lstrip("_")
            if not name.endswith("Id") or name.lower() in ("id", f"{owner.name}id".lower()):
                continue
            head = type_head(field.type)
            target = unit.resolve(head, field.at)
            marks = [*field.annotations, *on_getters.get((field.name,), ())]
            if (head in ("long", "int") or (target and target.name in RAW_IDS)) and not unit.annotation(
                marks, IDENTITY
            ):
                problem = f"{owner.name}.{field.name} is a bare {head}."
                fix = f"Wrap it in a value object, such as {name[0].upper()}{name[1:]}."
                yield Violation(field.at, field.name, problem, fix)
