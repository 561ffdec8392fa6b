"""A type that the project declares, and what a name resolves to."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from runtime.layers import Layer, layer_of
from runtime.model.libraries import JMOLECULES_ROLES
from runtime.source.facts import Annotation, Field, Method, TypeDeclaration
from runtime.source.snippets import simple_name, type_head

if TYPE_CHECKING:
    from runtime.model.unit import Unit

Role = Literal["aggregate_root", "aggregate_internal", "value_object", "domain_event", "domain_service"]

_ROLES: tuple[Role, ...] = (
    "aggregate_root",
    "aggregate_internal",
    "value_object",
    "domain_event",
    "domain_service",
)
_JMOLECULES_NAMES = frozenset(map(simple_name, JMOLECULES_ROLES))


class Target(NamedTuple):
    """What a dotted name stands for."""

    package: str
    name: str  # of the top-level type, qualified; `package.*` for a wildcard import that nothing uses
    member: str = ""  # the rest of the dotted name
    type: Type | None = None  # the innermost type named, if the project declares it

    @property
    def full_name(self) -> str:
        return f"{self.name}.{self.member}" if self.member else self.name


class Type:
    def __init__(self, declared: TypeDeclaration, unit: Unit) -> None:
        self.declared, self.unit = declared, unit
        self.name, self.kind, self.at = simple_name(declared.name), declared.kind, declared.at
        self.package = unit.file.package

    @property
    def qualified_name(self) -> str:
        return self.unit.file.qualify(self.declared.name)

    @property
    def layer(self) -> Layer | None:
        return layer_of(self.package, self.unit.project.config)

    @property
    def is_class(self) -> bool:
        """Whether it can have state: a class, a record, an enum or a Kotlin object."""
        return self.kind in ("class", "record", "enum", "object")

    @property
    def instance_fields(self) -> list[Field]:
        return [field for field in self.declared.fields if not field.static]

    @property
    def public_setters(self) -> list[Method]:
        methods = self.declared.methods
        return [each for each in methods if is_setter(each) and each.visibility == "public"]

    @cached_property
    def nesting(self) -> list[Type]:
        """Itself, then each type around it."""
        found, name = [self], self.declared.name
        while name := name.rpartition(".")[0]:
            found += [self.unit.named[name]] if name in self.unit.named else []
        return found

    def target(self, member: str = "") -> Target:
        return Target(
            self.package, self.unit.file.qualify(self.declared.name.partition(".")[0]), member, self
        )

    def nested(self, name: str) -> Type | None:
        return self.unit.nested_in.get(self.declared.name, {}).get(name)

    def has_member(self, name: str) -> bool:
        return name in self._member_names

    @cached_property
    def method_names(self) -> set[str]:
        return {each.name for each in self.declared.methods if not each.property}

    @cached_property
    def _member_names(self) -> set[str]:
        properties = (each.property for each in self.declared.methods if each.property)
        return {*properties, *(each.name for each in self.declared.members)}

    @cached_property
    def scopes(self) -> list[Mapping[str, Type]]:
        """The types that code in here sees by simple name before any import, the nearest first."""
        found: list[Mapping[str, Type]] = []
        for outer in self.nesting:
            found.append({outer.name: outer})
            found += filter(None, (each.unit.nested_in.get(each.declared.name) for each in outer.lineage()))
        return found

    def annotation(self, names: Collection[str]) -> Annotation | None:
        return self.unit.annotation(self.declared.annotations, names)

    @cached_property
    def supertypes(self) -> list[Target]:
        # They are named from outside the type. A cycle in broken code can still lead back here.
        self.supertypes = []
        outer = self.nesting[1] if len(self.nesting) > 1 else None
        heads = (type_head(text) for text in self.declared.supertypes)
        return [found for head in heads if (found := self.unit.resolve_in(head, outer))]

    def lineage(self) -> Iterator[Type]:
        """Itself, then the project's types that it extends or implements."""
        found = [self]
        for each in found:
            yield each
            found += {up.type: 0 for up in each.supertypes if up.type and up.type not in found}

    def is_related_to(self, other: Type) -> bool:
        """Whether they are the same, or one extends the other."""
        return other in self.lineage() or self in other.lineage()

    @cached_property
    def roles(self) -> frozenset[str]:
        found: set[str] = set()
        markers = self.unit.project.config.markers
        for annotation in self.declared.annotations:
            name = self.unit.original_name(annotation)
            found.update(role for role in _ROLES if name in getattr(markers, role))
            if name in _JMOLECULES_NAMES and (target := self.unit.resolve(annotation.name, annotation.at)):
                found.add(JMOLECULES_ROLES.get(target.name, ""))
        if self.declared.supertypes and self.kind != "alias":
            found.update(
                JMOLECULES_ROLES.get(up.name, "") for each in self.lineage() for up in each.supertypes
            )
        if "aggregate_root" in found:
            found.discard("aggregate_internal")
        return frozenset(found - {""}) if self.kind != "annotation" else frozenset()

    def is_a(self, role: Role) -> bool:
        return role in self.roles


def is_setter(method: Method) -> bool:
    # Lombok's fluent `settings(x)` has its property's own name; Kotlin's `set_code` does not.
    is_generated = bool(method.property) and not method.property.lower().endswith(method.name.lower())
    named = method.name.startswith("set") and (method.name[3:4].isupper() or is_generated)
    return named and method.parameters == 1 and not method.static
