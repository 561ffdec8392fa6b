"""An aggregate refers to another aggregate by its id.

Why: holding the object lets one transaction change both aggregates.

Applies to the instance fields of roots and internal entities, also to arrays and generic arguments. Allowed
are a root's own type and its sub- and supertypes, an internal entity's own root (any root of its
aggregate's package), `Association<…>` and `AggregateReference<…>`.

Bad:
    package shop.order.domain;
    import shop.customer.domain.Customer;
    @AggregateRoot class Order { private Customer buyer; }

    package shop.customer.domain;
    @AggregateRoot public class Customer {}

Good:
    package shop.order.domain;
    import shop.customer.domain.CustomerId;
    @AggregateRoot class Order { private CustomerId buyer; }

    package shop.customer.domain;
    public record CustomerId(long value) {}
"""

from collections.abc import Iterator

from runtime.model.aggregates import aggregate_of, held_types
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.rules import Violation


def check(unit: Unit) -> Iterator[Violation]:
    for owner in unit.types_with("aggregate_root", "aggregate_internal"):
        for field in owner.instance_fields:
            for held in held_types(owner, field):
                if held.is_a("aggregate_root") and not _is_own_root(held, owner):
                    yield Violation(
                        field.at,
                        field.name,
                        f"{owner.name}.{field.name} holds the aggregate {held.name}.",
                        f"Store {held.name}Id and load {held.name} in the application service.",
                    )


def _is_own_root(root: Type, owner: Type) -> bool:
    if owner.is_a("aggregate_root"):
        return root.is_related_to(owner)
    aggregate = aggregate_of(owner.package, owner.unit.project)
    # With no root above it, the entity's own may be any.
    return aggregate is None or root.package == aggregate
