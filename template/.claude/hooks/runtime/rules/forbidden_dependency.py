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
from runtime.model.types import Target
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import each_use


def check(unit: Unit) -> Iterator[Violation]:
    forbidden = getattr(unit.config.layers, unit.layer).forbidden if unit.layer else ()
    for entry in forbidden:
        patterns = {entry, entry.replace("javax.", "jakarta.", 1)}
        for dependency in unit.dependencies:
            if any(_matches(dependency.target, pattern) for pattern in patterns):
                what = f"which the {unit.layer} layer may not use ({entry})"
                yield from each_use(unit, dependency, what, "Move this code to a layer that may use it.")


def _matches(target: Target, pattern: str) -> bool:
    name = target.type.qualified_name if target.type else target.full_name
    names_the_type = len(pattern) > len(target.package) and f"{name}.".startswith(f"{pattern}.")
    return names_the_type or package_matches(target.package, pattern)
