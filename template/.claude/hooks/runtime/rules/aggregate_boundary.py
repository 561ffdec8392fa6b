"""Nothing outside an aggregate uses its `@AggregateInternal` types.

Why: the root can keep the aggregate consistent only if every change goes through it.

An aggregate is the package of its root, with the sub-packages that have no root of their own.
Infrastructure is exempt, since mappers have to see inside. An internal type with no root at or above its
package is still closed to all but its own package and the domain layer.

Bad:
    package shop.order.domain;
    @AggregateRoot class Order {}
    @AggregateInternal public class OrderLine {}

    package shop.invoice.domain;
    import shop.order.domain.OrderLine;
    class Taxes { int rateFor(OrderLine line) { return 19; } }

Good:
    package shop.order.domain;
    @AggregateRoot public class Order {}
    @AggregateInternal class OrderLine {}

    package shop.invoice.domain;
    import shop.order.domain.Order;
    class Taxes { int rateFor(Order order) { return 19; } }
"""

from collections.abc import Iterator

from runtime.layers import is_under
from runtime.model.aggregates import aggregate_of
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import each_use

_FIX = "Ask the aggregate's root to do this, or have it return a value object."


def check(unit: Unit) -> Iterator[Violation]:
    if unit.layer == "infrastructure":
        return
    for dependency in unit.dependencies:
        used = dependency.target.type
        if used is None or used.package == unit.file.package:
            continue
        for internal in used.nesting:
            if internal.is_a("aggregate_internal") and _is_outside(unit, internal):
                what = "which is internal to its aggregate"
                yield from each_use(unit, dependency, what, _FIX, internal.qualified_name)


def _is_outside(unit: Unit, internal: Type) -> bool:
    aggregate = aggregate_of(internal.package, unit.project)
    if aggregate is None:
        return unit.layer != "domain" and not unit.file.package.startswith(f"{internal.package}.")
    is_below = is_under(unit.file.package, aggregate)
    return not is_below or aggregate_of(unit.file.package, unit.project) != aggregate
