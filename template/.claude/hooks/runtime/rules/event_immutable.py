"""A `@DomainEvent` has only final instance fields and no public setter.

Why: an event is a fact, and every listener must see the same one.

Records and static fields pass.

Bad:
    package shop.order.domain;
    @DomainEvent class OrderShipped { private String trackingCode; }

Good:
    package shop.order.domain;
    @DomainEvent record OrderShipped(String trackingCode) {}
"""

from collections.abc import Iterator

from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._immutability import mutable_members


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_with("domain_event"):
        yield from mutable_members(type_, "a domain event")
