"""A `@DomainEvent` is named in the past tense.

Why: an event tells what has happened, and a name like a command invites others to treat it as one.

One past form anywhere in the name is enough: `OrderPaid`, `BookPlacedOnHold`, `PasswordReset`. Interfaces,
abstract classes, enums and names that are not in Latin letters are left alone.

Bad:
    package shop.order.domain;
    @DomainEvent record PlaceOrder(long number) {}

Good:
    package shop.order.domain;
    @DomainEvent record OrderPlaced(long number) {}
"""

import re
from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._past_forms import is_past

SEVERITY = "warn"


def check(unit: Unit) -> Iterator[Violation]:
    for event in unit.types_with("domain_event"):
        if event.declared.abstract or event.kind == "enum" or not event.name.isascii():
            continue
        if not any(map(is_past, re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", event.name))):
            problem = f"The event {event.name} is not named in the past tense."
            yield Violation(
                event.at, WHOLE_TYPE, problem, "Name it after what has happened, as in OrderPlaced."
            )
