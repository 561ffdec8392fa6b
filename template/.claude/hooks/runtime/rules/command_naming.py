"""An application type is not named `*Request`.

Why: a request is a thing of the web, and a use case takes a command or a query that states an intent.

Nested types count too.

Bad:
    package shop.order.application;
    record CreateOrderRequest(String sku) {}

Good:
    package shop.order.application;
    record PlaceOrderCommand(String sku) {}
"""

from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.unit import Unit
from runtime.rules import Violation


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_in("application"):
        if type_.name.endswith("Request"):
            stem = type_.name.removesuffix("Request")
            fix = f"Rename it to {stem}Command or {stem}Query, or move it to the presentation layer."
            yield Violation(
                type_.at, WHOLE_TYPE, f"The application type {type_.name} is named as a request.", fix
            )
