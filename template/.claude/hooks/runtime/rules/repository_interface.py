"""A repository in the domain is an interface.

Why: the domain says what it needs from storage, and infrastructure says how.

Applies to domain types named `*Repository`. An abstract class is not an interface.

Bad:
    package shop.order.domain;
    class OrderRepository {}

Good:
    package shop.order.domain;
    interface OrderRepository {}
"""

from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.unit import Unit
from runtime.rules import Violation


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_in("domain"):
        if type_.name.endswith("Repository") and type_.is_class:
            problem = f"{type_.name} is a repository in the domain, but not an interface."
            fix = "Keep an interface here, and move the implementation to the infrastructure layer."
            yield Violation(type_.at, WHOLE_TYPE, problem, fix)
