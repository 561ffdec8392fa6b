"""Domain code does not make its own randomness.

Why: a result that differs on each run cannot be tested or replayed.

Covers `new Random()`, `new SplittableRandom()` and `new SecureRandom()` without a seed,
`SecureRandom.getInstance*`, `ThreadLocalRandom.current`, `RandomGenerator.getDefault`, `Math.random` and
`UUID.randomUUID`. In Kotlin it also covers `Uuid.random` and the default `Random`, which `random()`,
`shuffled()` and `shuffle()` use when given none.

Bad:
    package shop.order.domain;
    import java.util.UUID;
    class Order { private final UUID id = UUID.randomUUID(); }

Good:
    package shop.order.domain;
    import java.util.UUID;
    class Order {
        private final UUID id;
        Order(UUID id) { this.id = id; }
    }
"""

from collections.abc import Iterator

from runtime.model.libraries import KOTLIN_RANDOM, RANDOM_CALLS, RANDOM_CONSTRUCTORS
from runtime.model.types import Target
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import called, user

EACH_PLACE = True

_DEFAULT_RANDOM = f"{KOTLIN_RANDOM}.Default"
_FIX = "Take the value as a parameter, or get it from a generator that is passed in."


def check(unit: Unit) -> Iterator[Violation]:
    if unit.layer != "domain":
        return
    for at, api in (*_calls(unit), *_extensions(unit)):
        shown = ".".join(api.split(".")[-2:])
        yield Violation(at, api, f"{user(unit, at)} makes randomness ({shown}).", _FIX)


def _calls(unit: Unit) -> Iterator[tuple[int, str]]:
    for target, uses in unit.dependencies:
        if target.type is None and target.package.startswith(("java.", "kotlin.")):
            yield from ((at, api) for at, argument in uses if (api := _api(target, argument)))


def _api(target: Target, argument: str | None) -> str | None:
    if target.name == KOTLIN_RANDOM:
        return _DEFAULT_RANDOM if target.member.startswith(("Default", "Companion", "next")) else None
    name = called(target)
    unseeded = argument == "" and name.removesuffix(".new") in RANDOM_CONSTRUCTORS
    return name if unseeded or (argument is not None and name in RANDOM_CALLS) else None


def _extensions(unit: Unit) -> Iterator[tuple[int, str]]:
    """Kotlin's `items.random()`, unless something in sight declares a function of that name."""
    for name, uses in unit.file.references.items() if unit.file.is_kotlin else ():
        if name.startswith("."):
            calls = (at for at, argument in uses if argument == "")
            yield from ((at, _DEFAULT_RANDOM) for at in calls if not _is_declared(name[1:], unit, at))


def _is_declared(function: str, unit: Unit, at: int) -> bool:
    if any(each.alias == function for each in unit.file.imports):
        return True
    top_level = (each for each in unit.project.types_in(unit.file.package) if each.kind == "file")
    used = (target.type for target, _ in unit.dependencies if target.type)
    return any(
        method.name == function
        and (type_.kind == "file" or not method.static)
        and not (type_.unit is unit and method.start <= at < method.end)
        for type_ in (*unit.types, *top_level, *used)
        for method in type_.declared.methods
    )
