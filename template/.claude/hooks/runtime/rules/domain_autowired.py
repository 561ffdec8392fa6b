"""A constructor in the domain does not carry `@Autowired`.

Why: it ties the domain to Spring, which needs no annotation on a sole constructor.

Fields and setters are left to `field-injection`.

Bad:
    package shop.pricing.domain;
    import org.springframework.beans.factory.annotation.Autowired;
    class Surcharges { @Autowired Surcharges(Rounding rounding) {} }

Good:
    package shop.pricing.domain;
    class Surcharges { Surcharges(Rounding rounding) {} }
"""

from collections.abc import Iterator

from runtime.model.libraries import AUTOWIRED
from runtime.model.unit import Unit
from runtime.rules import Violation


def check(unit: Unit) -> Iterator[Violation]:
    for type_ in unit.types_in("domain"):
        for constructor in type_.declared.constructors:
            if use := unit.annotation(constructor.annotations, (AUTOWIRED,)):
                problem = f"A constructor of the domain type {type_.name} carries @Autowired."
                yield Violation(use.at, "constructor", problem, "Remove the annotation and its import.")
