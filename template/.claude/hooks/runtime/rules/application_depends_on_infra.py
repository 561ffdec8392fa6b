"""An application type does not depend on infrastructure, presentation or an infrastructure client.

Why: a use case should outlive the database and the API that serve it today.

The clients are those of `domain-infra-client`. `@Service` and `@Transactional` are allowed.

Bad:
    package shop.order.application;
    import shop.order.infrastructure.JpaOrders;
    class PlaceOrder { private JpaOrders orders; }

    package shop.order.infrastructure;
    public class JpaOrders {}

Good:
    package shop.order.application;
    import shop.order.domain.OrderRepository;
    class PlaceOrder { private OrderRepository orders; }

    package shop.order.domain;
    public interface OrderRepository {}
"""

from collections.abc import Iterator

from runtime.model.libraries import INFRASTRUCTURE_CLIENTS
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import each_use, is_among, layer

_FIX = "Depend on an interface in the domain or application layer, and implement it in infrastructure."
_PRESENTATION_FIX = (
    "Give the application layer its own command or result type, and map to it in the controller."
)


def check(unit: Unit) -> Iterator[Violation]:
    if unit.layer != "application":
        return
    for dependency in unit.dependencies:
        other = layer(dependency.target, unit)
        if other in ("infrastructure", "presentation"):
            fix = _FIX if other == "infrastructure" else _PRESENTATION_FIX
            yield from each_use(unit, dependency, f"which is in the {other} layer", fix)
        elif is_among(dependency.target, INFRASTRUCTURE_CLIENTS):
            yield from each_use(unit, dependency, "an infrastructure client", _FIX)
