"""An aggregate root or JPA entity in the domain has behaviour.

Why: when the class is only data, its rules scatter over the services that use it.

It needs one non-private instance method, its own or inherited from a domain type, that is not an accessor,
`equals`, `hashCode`, `toString` or generated. An accessor only returns a field or assigns its parameter to
one, so a getter that computes is behaviour, in Kotlin too. A class that declares no instance field is left
alone.

Bad:
    package shop.order.domain;
    @AggregateRoot class Order {
        private Status status;
        public Status getStatus() { return status; }
    }

Good:
    package shop.order.domain;
    @AggregateRoot class Order {
        private Status status;
        public void cancel() { status = Status.CANCELLED; }
    }
"""

from collections.abc import Iterator

from runtime.findings import WHOLE_TYPE
from runtime.model.libraries import JPA_ENTITY
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.source.facts import Method

_OF_EVERY_OBJECT = {("equals", 1), ("canEqual", 1), ("hashCode", 0), ("toString", 0)}
_FIX = "Move the logic that reads and changes its fields into methods of its own."


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_in("domain"):
        if type_.declared.abstract or not (type_.is_a("aggregate_root") or type_.annotation((JPA_ENTITY,))):
            continue
        methods = (m for each in type_.lineage() if each.layer == "domain" for m in each.declared.methods)
        if type_.instance_fields and not any(map(_is_behaviour, methods)):
            yield Violation(type_.at, WHOLE_TYPE, f"{type_.name} has fields but no behaviour.", _FIX)


def _is_behaviour(method: Method) -> bool:
    if method.static or method.visibility == "private":
        return False
    return method.has_logic and (method.name, method.parameters) not in _OF_EVERY_OBJECT
