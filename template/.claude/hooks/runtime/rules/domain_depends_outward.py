"""A domain type does not depend on the application, infrastructure or presentation layer.

Why: the domain can only be tested and changed on its own while every dependency points towards it.

Any use counts: an import, a field, a signature, a generic argument, a supertype, an annotation or a call.
Types in or below a `port` or `ports` package are allowed, and so are third-party packages, whatever their
names.

Bad:
    package shop.order.domain;
    import shop.order.infrastructure.OrderRow;
    class Order { OrderRow toRow() { return new OrderRow(); } }

    package shop.order.infrastructure;
    public class OrderRow {}

Good:
    package shop.order.infrastructure;
    import shop.order.domain.Order;
    class OrderRow { static OrderRow of(Order order) { return new OrderRow(); } }

    package shop.order.domain;
    public class Order {}
"""

from collections.abc import Iterator

from runtime.layers import own_segments
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import each_use, layer

_FIX = "Move what the domain needs into it, or declare an interface there for the outer layer to implement."


def check(unit: Unit) -> Iterator[Violation]:
    if unit.layer != "domain":
        return
    for dependency in unit.dependencies:
        other = layer(dependency.target, unit)
        if other and other != "domain":
            segments = own_segments(dependency.target.package, unit.config.project.base_package)
            if "port" not in segments and "ports" not in segments:
                yield from each_use(unit, dependency, f"which is in the {other} layer", _FIX)
