"""Each aggregate has one repository, and it is for the root.

Why: a second way to load and save part of an aggregate goes around the root's rules.

A repository is a domain type named `*Repository`, or one that extends a Spring Data or jMolecules
repository. It manages the first type argument of its supertype, or else the type that it is named after.
Two for one root are both reported, unless one extends the other. `*QueryRepository` and `*ReadRepository`
are read sides, and are left alone.

Bad:
    package shop.order.domain;
    @AggregateInternal class OrderLine {}
    interface OrderLineRepository {}

Good:
    package shop.order.domain;
    @AggregateRoot class Order {}
    interface OrderRepository {}
"""

from collections.abc import Iterator

from runtime.model.libraries import REPOSITORY_MARKS
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import is_among
from runtime.source.snippets import type_arguments, type_head


def check(unit: Unit) -> Iterator[Violation]:
    for repository in unit.types_in("domain"):
        managed = _managed_by(repository)
        if managed and managed.is_a("aggregate_internal"):
            problem = f"{repository.name} manages {managed.name}, which is internal to its aggregate."
            fix = f"Remove it, and reach {managed.name} through the root and the root's repository."
            yield Violation(repository.at, managed.qualified_name, problem, fix)
        elif managed and managed.is_a("aggregate_root") and (rivals := _rivals(repository, managed)):
            problem = f"{repository.name} manages {managed.name}, and so does {', '.join(rivals)}."
            fix = "Merge them into one, or name one that only reads *QueryRepository."
            yield Violation(repository.at, managed.qualified_name, problem, fix)


def _is_repository(type_: Type) -> bool:
    if type_.name.endswith("Repository"):
        return not type_.name.endswith(("QueryRepository", "ReadRepository"))
    supertypes = type_.supertypes if type_.kind == "interface" else ()
    return any(each.name.endswith("Repository") and is_among(each, REPOSITORY_MARKS) for each in supertypes)


def _managed_by(type_: Type) -> Type | None:
    if not _is_repository(type_):
        return None
    arguments = (each for text in type_.declared.supertypes for each in type_arguments(text)[:1])
    name = type_head(next(arguments, "")) or type_.name.removesuffix("Repository")
    target = type_.unit.resolve(name, type_.at)
    return target.type if target else None


def _by_managed_type(unit: Unit) -> dict[Type | None, list[Type]]:
    found: dict[Type | None, list[Type]] = {}
    for each in unit.types_in("domain"):
        found.setdefault(_managed_by(each), []).append(each)
    return found


def _rivals(repository: Type, managed: Type) -> list[str]:
    """Away from the two packages, only top-level types named `*Repository` are looked for."""
    project = repository.unit.project
    near = {*project.in_package(repository.package), *project.in_package(managed.package)}
    far = map(project.unit, project.sources.repositories_naming(managed.name))
    return sorted(
        other.name
        for unit in near.union(far)
        for other in unit.derived(_by_managed_type).get(managed, ())
        if (unit in near or (other.name.endswith("Repository") and len(other.nesting) == 1))
        and other.qualified_name != repository.qualified_name
        and not other.is_related_to(repository)
    )
