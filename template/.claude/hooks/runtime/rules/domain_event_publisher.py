"""A domain type does not use a framework's event publisher or listener.

Why: the domain records what happened, and the application decides how and when others hear of it.

Covers `ApplicationEventPublisher`, all of `org.springframework.context.event`, and any third-party type
whose name ends in `EventBus`. The domain's own publisher interface is allowed.

Bad:
    package shop.order.domain;
    import org.springframework.context.ApplicationEventPublisher;
    class Checkout { private ApplicationEventPublisher publisher; }

Good:
    package shop.order.domain;
    interface OrderEvents { void publish(Object event); }
    class Checkout { private OrderEvents events; }
"""

from collections.abc import Iterator

from runtime.model.libraries import EVENT_PUBLISHERS
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import each_use, is_among

_FIX = "Collect events on the aggregate or use an interface of the domain; publish and listen outside it."


def check(unit: Unit) -> Iterator[Violation]:
    if unit.layer != "domain":
        return
    for dependency in unit.dependencies:
        target = dependency.target
        is_bus = target.name.endswith("EventBus") and not unit.project.owns(target.package)
        if is_bus or is_among(target, EVENT_PUBLISHERS):
            yield from each_use(unit, dependency, "part of a framework's event system", _FIX)
