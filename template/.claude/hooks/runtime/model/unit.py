"""One source file within its project: what rules are given."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from runtime.layers import Layer, layer_of
from runtime.model.names import Names, descend
from runtime.model.types import Role, Target, Type
from runtime.source.facts import Annotation, Shadow, SourceFile, Use
from runtime.source.snippets import simple_name, type_head

if TYPE_CHECKING:
    from runtime.model.project import Project

Derived = TypeVar("Derived")

_MOST_ALIASES = 8  # in a row; they can form a cycle


class Dependency(NamedTuple):
    target: Target
    uses: Sequence[Use]


class Unit:
    def __init__(self, file: SourceFile, project: Project) -> None:
        self.file, self.project, self.config = file, project, project.config
        self.layer: Layer | None = layer_of(file.package, project.config)
        self.types = [Type(declared, self) for declared in file.types]
        self.named = {each.declared.name: each for each in reversed(self.types)}
        self._shadows: dict[str, list[Shadow]] = {}
        for shadow in file.shadows:
            self._shadows.setdefault(shadow.name, []).append(shadow)
        self._derived: dict[object, Any] = {}
        self.nested_in: dict[str, dict[str, Type]] = {}
        for name, each in self.named.items():
            self.nested_in.setdefault(name.rpartition(".")[0], {})[each.name] = each

    def derived(self, derive: Callable[[Unit], Derived]) -> Derived:
        """`derive(self)`, worked out once: for what a rule asks of this file on behalf of many others."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        found: Derived = self._derived[derive]
        return found

    def types_with(self, *roles: Role) -> list[Type]:
        return [each for each in self.types if not each.roles.isdisjoint(roles)]

    def types_in(self, *layers: Layer) -> list[Type]:
        """Its types, if it lies in one of these layers. Aliases, anonymous and top-level code are none."""
        if self.layer not in layers:
            return []
        return [each for each in self.types if each.kind not in ("alias", "anonymous", "file", "package")]

    def type_at(self, at: int) -> Type | None:
        """The innermost type around a place. Imports belong to the first type."""
        starts, by_start = self._by_start
        latest = by_start[bisect_right(starts, at) - 1] if starts and starts[0] <= at else None
        for each in latest.nesting if latest else ():
            if each.declared.start <= at < each.declared.end:
                return each
        last = self.types[-1] if self.types else None
        return (
            last
            if last and last.kind == "file" and at >= last.declared.start
            else next(iter(self.types), None)
        )

    def owner_at(self, at: int) -> str:
        """The name that the baseline knows a place by."""
        inner = self.type_at(at)
        named = [each for each in inner.nesting if not each.declared.local] if inner else []
        outer = named or [each for each in self.types if each.kind == "file"]
        return outer[0].qualified_name if outer else self.file.qualify(self._stem)

    def resolve(self, name: str, at: int) -> Target | None:
        """What a dotted name means at a place. A typealias means the type that it stands for."""
        return None if self._is_hidden(name, at) else self.resolve_in(name, self.type_at(at))

    def resolve_in(self, name: str, scope: Type | None) -> Target | None:
        return _unaliased(self._names.resolve(name, scope)[0]) if name else None

    def alias(self, name: str, at: int) -> Type | None:
        """The typealias that a name refers to, if it is one."""
        target = self._names.resolve(name, self.type_at(at))[0] if self.file.is_kotlin and name else None
        return target.type if target and target.type and target.type.kind == "alias" else None

    def original_name(self, annotation: Annotation) -> str:
        """An annotation's simple name, also if Kotlin imported it under another."""
        imported = self._names.imported if self.file.is_kotlin else {}
        return simple_name(imported.get(annotation.name, annotation.name))

    def annotation(self, among: Sequence[Annotation], names: Collection[str]) -> Annotation | None:
        """The first annotation that is one of the types with these qualified names."""
        return next((each for each, _ in self.annotations(among, names)), None)

    def annotations(
        self, among: Sequence[Annotation], names: Collection[str]
    ) -> Iterator[tuple[Annotation, str]]:
        for each in among:
            if (
                each.name != "Override"
                and (target := self.resolve(each.name, each.at))
                and target.name in names
            ):
                yield each, simple_name(target.name)

    @cached_property
    def dependencies(self) -> list[Dependency]:
        """Every type that the file uses, with the places. An import that nothing uses is a use itself."""
        found, used = [], set()
        for name, scope, uses in self._references():
            target, source = self._names.resolve(name, scope)
            if target:
                used.add(source)
                found.append(Dependency(target, uses))
                if target.type and target.type.kind == "alias" and (meant := _unaliased(target)):
                    found.append(Dependency(meant, uses))
        for each in self.file.imports:
            if each.name not in used:
                found.append(
                    Dependency(self._names.of_import(each.name, each.alias == "*"), [(each.at, None)])
                )
        return found

    def _references(self) -> Iterator[tuple[str, Type | None, Sequence[Use]]]:
        hidden = self._shadows
        only = self.types[0] if len(self.types) == 1 else None
        for name, uses in self.file.references.items():
            if name[0] == ".":
                continue
            if only and not (hidden and name.partition(".")[0] in hidden):
                yield name, only, uses
                continue
            by_scope: dict[Type | None, list[Use]] = {}
            for use in uses:
                if not (hidden and self._is_hidden(name, use[0])):
                    by_scope.setdefault(self.type_at(use[0]), []).append(use)
            yield from ((name, scope, places) for scope, places in by_scope.items())

    def _is_hidden(self, name: str, at: int) -> bool:
        shadows = self._shadows.get(name.partition(".")[0])
        return shadows is not None and any(each.start <= at < each.end for each in shadows)

    @cached_property
    def _by_start(self) -> tuple[list[int], list[Type]]:
        types = [each for each in self.types if each.kind != "file"]
        return [each.declared.start for each in types], types

    @cached_property
    def _names(self) -> Names:
        return Names(self)

    @property
    def _stem(self) -> str:
        return self.file.path.rpartition("/")[2].rpartition(".")[0]


def _unaliased(target: Target | None) -> Target | None:
    for _ in range(_MOST_ALIASES):
        if not (target and target.type and target.type.kind == "alias"):
            break
        alias = target.type
        meant = alias.unit._names.resolve(type_head(alias.declared.supertypes[0]), None)[0]
        target = meant and descend(meant, target.member)
    return target
