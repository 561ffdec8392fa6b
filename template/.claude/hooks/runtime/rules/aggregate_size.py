"""An aggregate root declares at most 12 instance fields.

Why: a large aggregate is loaded and locked as a whole, and usually hides several concepts.

`thresholds.aggregate_fields` sets the limit. Static, inherited, computed and delegated properties do not
count.

Config:
    [thresholds]
    aggregate_fields = 3

Bad:
    package shop.customer.domain;
    @AggregateRoot class Customer { String name, street, city, zip; }

Good:
    package shop.customer.domain;
    @AggregateRoot class Customer { String name; Address address; }
"""

from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.unit import Unit
from runtime.rules import Violation

_FIX = "Group fields that belong together into value objects, or split off another aggregate."


def check(unit: Unit) -> Iterator[Violation]:
    limit = unit.config.thresholds.aggregate_fields
    for root in unit.types_with("aggregate_root"):
        if (count := len(root.instance_fields)) > limit:
            problem = f"{root.name} has {count} instance fields; the limit is {limit}."
            yield Violation(root.at, WHOLE_TYPE, problem, _FIX)
