"""A type of a core subdomain does not depend on a type of a generic one.

Why: a generic subdomain is there to be replaced or bought, and that must not touch the core.

`@Subdomain` covers a type with those nested in it. On a `package-info` it covers that package, not its
sub-packages, and a type's own annotation wins.

Bad:
    package shop.pricing.domain;
    @Subdomain(GENERIC) interface Mailer {}
    @Subdomain(CORE) class Pricing { Mailer mailer; }

Good:
    package shop.pricing.domain;
    interface PriceAnnouncements {}
    @Subdomain(CORE) class Pricing { PriceAnnouncements announcements; }
"""

from collections.abc import Iterator

from runtime.model.aggregates import subdomain_of
from runtime.model.unit import Dependency, Unit
from runtime.rules import Violation
from runtime.rules._dependencies import each_use

_FIX = "Declare an interface in the core, and implement it outside with the generic type."


def check(unit: Unit) -> Iterator[Violation]:
    core = {each for each in unit.types if (found := subdomain_of(each)) and found[0] == "CORE"}
    for target, uses in unit.dependencies if core else ():
        found = subdomain_of(target.type) if target.type else None
        if found and found[0] == "GENERIC":
            from_core = Dependency(target, [use for use in uses if unit.type_at(use[0]) in core])
            yield from each_use(
                unit, from_core, "which is in a generic subdomain", _FIX, found[1].qualified_name
            )
