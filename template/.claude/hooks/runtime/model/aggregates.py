"""Aggregates and subdomains: which one a type belongs to, and which types its fields hold."""

import re
from collections.abc import Iterator

from runtime.model.project import Project
from runtime.model.types import Type
from runtime.source.facts import PACKAGE_INFO, Field
from runtime.source.snippets import argument, simple_name, type_arguments, type_names

REFERENCES_BY_ID = frozenset({"Association", "AggregateReference"})


def roots_in(package: str, project: Project) -> list[Type]:
    return [each for each in project.types_in(package) if each.is_a("aggregate_root")]


def aggregate_of(package: str, project: Project) -> str | None:
    """The package of the nearest root, at or above this package."""
    while package and not roots_in(package, project):
        package = package.rpartition(".")[0]
    return package if package or roots_in("", project) else None


def held_types(owner: Type, field: Field) -> Iterator[Type]:
    """The project's types in a field's type, but for those that a reference by id merely names."""
    pending = [(owner.unit, field.type, field.at)]
    aliases = set()
    while pending:
        unit, text, at = pending.pop()
        name = next(iter(type_names(text.partition("<")[0])), "")
        if simple_name(name) in REFERENCES_BY_ID or text.startswith("("):
            continue
        pending += [(unit, each, at) for each in type_arguments(text)]
        if alias := unit.alias(name, at):
            pending += [] if alias in aliases else [(alias.unit, alias.declared.supertypes[0], alias.at)]
            aliases.add(alias)
        elif (target := unit.resolve(name, at)) and target.type and not target.member:
            yield target.type


def subdomain_of(type_: Type) -> tuple[str, Type] | None:
    """CORE, SUPPORTING or GENERIC, and the type that is marked so: itself or one around it."""
    for each in type_.nesting:
        if kind := _marked_subdomain(each):
            return kind, each
    info = type_.unit.project.top_level(type_.unit.file.qualify(PACKAGE_INFO), type_.unit)
    kind = _marked_subdomain(info) if info else ""
    return (kind, type_.nesting[-1]) if kind else None


def _marked_subdomain(type_: Type) -> str:
    for annotation in type_.declared.annotations:
        if type_.unit.original_name(annotation) in type_.unit.config.markers.subdomain:
            value = argument(annotation) or annotation.arguments
            if kind := re.search(r"\b(CORE|SUPPORTING|GENERIC)\b", value):
                return kind[1]
    return ""
