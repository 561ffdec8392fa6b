"""A JPA entity in the domain is marked `@AggregateRoot` or `@AggregateInternal`.

Why: the aggregate rules can only guard entities whose role is known.

Markers are not inherited, so a subclass of a root needs its own.

Bad:
    package shop.order.domain;
    import jakarta.persistence.Entity;
    @Entity class Order {}

Good:
    package shop.order.domain;
    import jakarta.persistence.Entity;
    @Entity @AggregateRoot class Order {}
"""

from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.libraries import JPA_ENTITY
from runtime.model.unit import Unit
from runtime.rules import Violation


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_in("domain"):
        if type_.annotation((JPA_ENTITY,)) and type_.roles.isdisjoint(
            ("aggregate_root", "aggregate_internal")
        ):
            markers = unit.config.markers
            root, internal = (
                (*markers.aggregate_root, "AggregateRoot")[0],
                (*markers.aggregate_internal, "Entity")[0],
            )
            fix = f"Add @{root} if it is loaded and saved on its own, or @{internal} if a root owns it."
            yield Violation(
                type_.at, WHOLE_TYPE, f"The entity {type_.name} has no role in an aggregate.", fix
            )
