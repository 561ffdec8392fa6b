"""An aggregate root that is a JPA entity has a `@Version` field.

Why: without one, two transactions overwrite each other's changes unnoticed.

JPA's `@Version` may be on a field or a getter, declared or inherited. A root that extends a class from a
library is left alone, since that class cannot be read, unless it is one of Spring Data's that are known to
have none.

Bad:
    package shop.order.domain;
    import jakarta.persistence.*;
    @Entity @AggregateRoot class Order { @Id Long id; }

Good:
    package shop.order.domain;
    import jakarta.persistence.*;
    @Entity @AggregateRoot class Order { @Id Long id; @Version long version; }
"""

from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.libraries import JPA_ENTITY, JPA_VERSION, UNVERSIONED_BASES
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.source.snippets import type_head

_FIX = "Add a field with JPA's @Version, and a migration for its column."


def check(unit: Unit) -> Iterator[Violation]:
    for root in unit.types_with("aggregate_root"):
        if root.annotation((JPA_ENTITY,)) and not any(map(_may_have_version, root.lineage())):
            yield Violation(
                root.at, WHOLE_TYPE, f"The aggregate root {root.name} has no @Version field.", _FIX
            )


def _may_have_version(type_: Type) -> bool:
    if any(type_.unit.annotation(each.annotations, (JPA_VERSION,)) for each in type_.declared.members):
        return True
    if not type_.declared.superclass:
        return False
    base = type_.unit.resolve(type_head(type_.declared.superclass), type_.at)
    return base is None or (base.type is None and base.name not in UNVERSIONED_BASES)
