"""Domain code does not read the system clock.

Why: a rule that looks at the clock itself cannot be tested for any other moment.

Covers every `java.time` `now` without a `Clock` (so also `now(zone)` and `Instant::now`), `Clock.system*`,
`System.currentTimeMillis`, `System.nanoTime`, `new Date()`, `new GregorianCalendar()`,
`Calendar.getInstance()`, and Kotlin's `Clock.System` and `TimeSource.Monotonic`. An argument of `now`
counts as a clock unless its type or name shows a time zone. `Date::new` counts only where it is plainly a
`Supplier`. Joda-Time is left alone, as tests can set its clock.

Bad:
    package shop.invoice.domain;
    import java.time.LocalDate;
    class Invoice {
        LocalDate due;
        boolean isOverdue() { return LocalDate.now().isAfter(due); }
    }

Good:
    package shop.invoice.domain;
    import java.time.LocalDate;
    class Invoice {
        LocalDate due;
        boolean isOverdue(LocalDate today) { return today.isAfter(due); }
    }
"""

import re
from collections.abc import Iterator

from runtime.model import libraries
from runtime.model.types import Target
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import called, user
from runtime.source.facts import METHOD_REFERENCE
from runtime.source.snippets import type_head

EACH_PLACE = True

_FIX = "Take the time as a parameter, or take a Clock and call now(clock)."


def check(unit: Unit) -> Iterator[Violation]:
    if unit.layer != "domain":
        return
    for target, uses in unit.dependencies:
        if target.type is None and target.package.startswith(("java.", "kotlin")):
            for at, argument in uses:
                if api := _clock_read(target, argument, unit, at):
                    shown = api.removeprefix(f"{target.package}.")
                    yield Violation(at, api, f"{user(unit, at)} reads the system clock ({shown}).", _FIX)


def _clock_read(target: Target, argument: str | None, unit: Unit, at: int) -> str | None:
    name = called(target)
    if target.package.startswith("kotlin"):
        return next((each for each in libraries.CLOCK_OBJECTS if f"{name}.".startswith(f"{each}.")), None)
    if argument is None:
        return None
    if name in libraries.NOW_CALLS:
        return name if argument in ("", METHOD_REFERENCE) or _is_zone(argument, unit, at) else None
    is_new = not argument and name.removesuffix(".new") in libraries.CLOCK_CONSTRUCTORS
    return name if is_new or name in libraries.CLOCK_CALLS else None


def _is_zone(argument: str, unit: Unit, at: int) -> bool:
    target = unit.resolve(argument, at) or _top_level_property(argument, unit)
    if target and target.type:
        holder = target.type
        for member in holder.declared.members:
            if member.name == target.member and member.type:
                target = holder.unit.resolve(type_head(member.type), member.at)
                return target is not None and target.name in libraries.TIME_ZONES
    if target and target.package.startswith("java."):
        return target.name in libraries.TIME_ZONES
    return bool(re.search(r"(?i)(?<!with)zone_?(id|offset)?$", argument))


def _top_level_property(name: str, unit: Unit) -> Target | None:
    """A constant of Kotlin's in the same package, which needs no import."""
    neighbours = unit.project.types_in(unit.file.package) if unit.file.is_kotlin and name[0].isupper() else ()
    return next(
        (each.target(name) for each in neighbours if each.kind == "file" and each.has_member(name)), None
    )
