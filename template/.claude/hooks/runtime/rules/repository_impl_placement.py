"""A repository's implementation lies in the infrastructure layer.

Why: it knows the database, and no other layer should.

Applies to classes named `*RepositoryImpl` or `*RepositoryCustomImpl`. A Spring Data fragment has to lie
under its interface's package: put it in an infrastructure sub-package, such as `order.domain.infra`.

Bad:
    package shop.order.domain;
    class OrderRepositoryImpl {}

Good:
    package shop.order.infrastructure;
    class OrderRepositoryImpl {}
"""

from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.unit import Unit
from runtime.rules import Violation

_FIX = "Move it to an infrastructure package; for a Spring Data fragment, one under its interface's package."


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_in("domain", "application", "presentation"):
        if type_.name.endswith(("RepositoryImpl", "RepositoryCustomImpl")) and type_.is_class:
            yield Violation(type_.at, WHOLE_TYPE, f"{type_.name} lies in the {unit.layer} layer.", _FIX)
