"""A `@ValueObject` has only final instance fields and no public setter.

Why: a value is shared freely, so a change in one place would show in all.

Records pass. JPA cannot fill final fields, so the `pragmatic` profile allows private non-final fields in an
`@Embeddable` as long as only constructors assign them. In Kotlin that is a `var` whose setter is not
public.

Bad:
    package shop.customer.domain;
    @ValueObject class Address { private String city; }

Good:
    package shop.customer.domain;
    @ValueObject record Address(String city) {}
"""

from collections.abc import Iterator

from runtime.model.libraries import JPA_EMBEDDABLE
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._immutability import mutable_members


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_with("value_object"):
        for_jpa = unit.config.profile == "pragmatic" and type_.annotation((JPA_EMBEDDABLE,))
        yield from mutable_members(type_, "a value object", _set_once(type_) if for_jpa else ())


def _set_once(type_: Type) -> set[str]:
    settable = {setter.property for setter in type_.public_setters}
    return {
        field.name
        for field in type_.instance_fields
        if field.visibility == "private" and all(write.in_constructor for write in field.writes)
    } - settable
