"""An application class named `*Command` has only final instance fields and no public setter.

Why: a command is checked once, and must not change between that check and its use.

Records and static fields pass.

Bad:
    package shop.order.application;
    class CancelOrderCommand { private String reason; }

Good:
    package shop.order.application;
    record CancelOrderCommand(String reason) {}
"""

from collections.abc import Iterator

from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._immutability import mutable_members


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_in("application"):
        if type_.name.endswith("Command"):
            yield from mutable_members(type_, "a command")
