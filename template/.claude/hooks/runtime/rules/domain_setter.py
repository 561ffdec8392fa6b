"""A domain class has no public setter.

Why: a setter lets any caller skip the rules that the class is there to keep.

A setter is a public instance method `setX` with one parameter, also one that Lombok generates, or a Kotlin
`var` whose setter is public. Interfaces and nested classes named `*Builder` are left alone.

Bad:
    package shop.order.domain;
    class Order {
        private Status status;
        public void setStatus(Status status) { this.status = status; }
    }

Good:
    package shop.order.domain;
    class Order {
        private Status status;
        public void cancel() { status = Status.CANCELLED; }
    }
"""

from collections.abc import Iterator

from runtime.model.unit import Unit
from runtime.rules import Violation


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_in("domain"):
        if not type_.is_class or (type_.name.endswith("Builder") and len(type_.nesting) > 1):
            continue
        for setter in type_.public_setters:
            problem = f"{type_.name} has the public setter {setter.name}."
            fix = "Replace it with a method that says what happens in the business."
            if setter.property and unit.file.is_kotlin:
                problem = f"{type_.name}.{setter.property} is a var with a public setter."
                fix = "Make it a val, or give it a private set and add a method that says what happens."
            elif setter.property:
                problem = f"Lombok gives {type_.name} the public setter {setter.name}."
                fix = "Drop @Setter (for @Data, use @Getter), and add a method that says what happens."
            yield Violation(setter.at, setter.name, problem, fix)
