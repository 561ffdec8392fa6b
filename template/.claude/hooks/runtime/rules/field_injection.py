"""Dependencies come through the constructor, not through a field or a setter.

Why: an injected field hides a dependency, cannot be final, and is null in a plain unit test.

Covers `@Autowired`, `@Inject`, `@Resource` and Spring's `@Value`, in any package. A setter is a method
`setX` of any visibility with one parameter. `@PersistenceContext` is allowed. An annotation on a record
component or on a Kotlin constructor property is on the parameter, unless it says `@field:` or `@set:`.

Bad:
    package shop.order.web;
    import org.springframework.beans.factory.annotation.Autowired;
    class OrderController { @Autowired private PlaceOrder placeOrder; }

Good:
    package shop.order.web;
    class OrderController {
        private final PlaceOrder placeOrder;
        OrderController(PlaceOrder placeOrder) { this.placeOrder = placeOrder; }
    }
"""

from collections.abc import Iterator

from runtime.model.libraries import INJECTION
from runtime.model.types import is_setter
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.source.facts import Field, Method
from runtime.source.snippets import simple_name

_NAMES = frozenset(map(simple_name, INJECTION))


def check(unit: Unit) -> Iterator[Violation]:
    kotlin = unit.file.is_kotlin
    fix = (
        "Make it a val of the constructor."
        if kotlin
        else "Take it in the constructor and keep it in a final field."
    )
    for type_ in unit.types:
        setters = [each for each in type_.declared.methods if each.annotations and is_setter(each)]
        members: list[Field | Method] = [*type_.declared.fields, *setters]
        for member in members:
            uses = [
                each
                for each in member.annotations
                if each.target not in ("param", "get") and (kotlin or simple_name(each.name) in _NAMES)
            ]
            for use, name in unit.annotations(uses, INJECTION) if uses else ():
                subject = (kotlin and isinstance(member, Method) and member.property) or member.name
                yield Violation(use.at, subject, f"{type_.name}.{subject} is injected with @{name}.", fix)
