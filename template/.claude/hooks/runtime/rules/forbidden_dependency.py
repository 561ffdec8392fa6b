"""A layer does not use what the config forbids it.

Why: the team has decided to keep this out of the layer.

`layers.<layer>.forbidden` lists package patterns and exact type names. It is empty by default.

Config:
    [layers.domain]
    forbidden = ["com.fasterxml.jackson.."]

Bad:
    package shop.order.domain;
    import com.fasterxml.jackson.annotation.JsonProperty;
    record Sku(@JsonProperty("code") String value) {}

Good:
    package shop.order.domain;
    record Sku(String value) {}
"""

from collections.abc import Iterator

from runtime.layers import package_matches
from runtime.model.names import modern
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import each_use


def check(unit: Unit) -> Iterator[Violation]:
    forbidden = getattr(unit.config.layers, unit.layer).forbidden if unit.layer else ()
    for entry in forbidden:
        pattern = modern(entry)
        for dependency in unit.dependencies:
            target = dependency.target
            name = target.type.qualified_name if target.type else target.full_name
            is_type = target.package != pattern and len(pattern) > len(target.package)
            if package_matches(target.package, pattern) or (is_type and f"{name}.".startswith(f"{pattern}.")):
                what = f"which the {unit.layer} layer may not use ({entry})"
                yield from each_use(unit, dependency, what, "Move this code to a layer that may use it.")
