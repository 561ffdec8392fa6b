"""A domain service has only final fields.

Why: one instance serves all callers, so state in it leaks from one to the next.

Applies to a `@DomainService` and to a domain class named `*DomainService`. Static fields count too.

Bad:
    package shop.pricing.domain;
    @DomainService class TaxPolicy { private long lastResult; }

Good:
    package shop.pricing.domain;
    @DomainService class TaxPolicy { private final int percent = 19; }
"""

from collections.abc import Iterator

from runtime.model.unit import Unit
from runtime.rules import Violation


def check(unit: Unit) -> Iterator[Violation]:
    named = [each for each in unit.types_in("domain") if each.name.endswith("DomainService")]
    final = "a val" if unit.file.is_kotlin else "final"
    for service in {*unit.types_with("domain_service"), *named}:
        for field in service.declared.fields:
            if not field.final:
                problem = f"The domain service {service.name} keeps state in {field.name}."
                fix = f"Make it {final}, or pass the state in and return the result."
                yield Violation(field.at, field.name, problem, fix)
