"""Resolves a dotted name in a file, in the order in which the compilers look."""

from __future__ import annotations

from typing import TYPE_CHECKING

from runtime.model import libraries, packages
from runtime.model.types import Target, Type

if TYPE_CHECKING:
    from runtime.model.unit import Unit

_JAVA_EE = ("persistence", "inject", "transaction", "validation", "servlet", "ejb", "enterprise", "jms", "ws")
_JAVA_EE_PREFIXES = (
    *(f"javax.{name}." for name in (*_JAVA_EE, "mail", "json", "xml.bind", "faces", "interceptor")),
    *(f"javax.annotation.{name}" for name in ("Resource", "PostConstruct", "PreDestroy", "security.")),
)


def modern(name: str) -> str:
    """Java EE's `javax.` as `jakarta.`. The JDK's own `javax.sql` and the like stay."""
    return "jakarta" + name[5:] if f"{name}.".startswith(_JAVA_EE_PREFIXES) else name


class Names:
    def __init__(self, unit: Unit) -> None:
        self._unit, self._project, self._file = unit, unit.project, unit.file
        self.imported = {each.alias: each.name for each in unit.file.imports if each.alias != "*"}
        self._wildcards = list(dict.fromkeys(each.name for each in unit.file.imports if each.alias == "*"))
        self._heads: dict[str, tuple[Target | None, str]] = {}

    def resolve(self, name: str, scope: Type | None) -> tuple[Target | None, str]:
        """What the name means inside `scope`, and the import that it came by."""
        head, _, rest = name.partition(".")
        if scope:
            for types in scope.scopes:
                if head in types:
                    return descend(types[head].target(), rest), ""
            if head[:1].islower() and any(head in each.method_names for each in scope.nesting):
                return None, ""
        if head not in self._heads:
            self._heads[head] = self._in_file(head)
        target, source = self._heads[head]
        if target:
            return descend(target, rest), source
        return (self.qualified(name) if rest and head[:1].islower() else None), ""

    def qualified(self, name: str) -> Target | None:
        """A name that starts with its package."""
        segments = modern(name).split(".") if name.startswith("javax.") else name.split(".")
        for index in range(1, len(segments)):
            if not segments[index][:1].islower():
                package, top = ".".join(segments[:index]), ".".join(segments[: index + 1])
                found = self._own(package, segments[index]) or Target(package, top)
                return descend(found, ".".join(segments[index + 1 :]))
        package, _, last = name.rpartition(".")
        return self._own(package, last)

    def of_import(self, name: str, is_wildcard: bool) -> Target:
        if is_wildcard and name.rpartition(".")[2][:1].islower():
            return Target(modern(name), f"{modern(name)}.*")
        return self.qualified(name) or Target(modern(name).rpartition(".")[0], modern(name))

    def _in_file(self, name: str) -> tuple[Target | None, str]:
        if name in self.imported:
            return self.of_import(self.imported[name], is_wildcard=False), self.imported[name]
        if name in self._unit.named:
            return self._unit.named[name].target(), ""
        if found := self._own(self._file.package, name):
            return found, ""
        for wildcard in self._wildcards:
            if found := self._own_by_wildcard(wildcard, name):
                return found, wildcard
        for package in packages.KOTLIN_DEFAULTS if self._file.is_kotlin else packages.JAVA_DEFAULTS:
            if name in packages.CONTENTS[package]:
                return Target(package, f"{package}.{name}"), ""
        return self._foreign_by_wildcard(name) if self._wildcards else (None, "")

    def _own(self, package: str, name: str) -> Target | None:
        """A type of the project, or a Kotlin function or property outside any type."""
        if not self._project.has_package(package):
            return None
        if found := self._project.top_level(f"{package}.{name}" if package else name, self._unit):
            return found.target()
        if self._file.is_kotlin and package != self._file.package:
            holders = (each for each in self._project.types_in(package) if each.kind == "file")
            return next((each.target(name) for each in holders if each.has_member(name)), None)
        return None

    def _own_by_wildcard(self, wildcard: str, name: str) -> Target | None:
        if self._project.has_package(wildcard):
            return self._own(wildcard, name)
        holder = self.qualified(wildcard)
        if holder and holder.type and (holder.type.nested(name) or holder.type.has_member(name)):
            return descend(holder, name)
        return None

    def _foreign_by_wildcard(self, name: str) -> tuple[Target | None, str]:
        foreign = [each for each in self._wildcards if not self._project.has_package(each)]
        forbidden = (
            getattr(self._project.config.layers, self._unit.layer).forbidden if self._unit.layer else ()
        )
        for wildcard in foreign:
            full = modern(f"{wildcard}.{name}")
            listed = name in packages.CONTENTS.get(modern(wildcard), ())
            if listed or full in libraries.NAMED or full in forbidden or _is_random_member(wildcard, name):
                return self.qualified(full), wildcard
        unknown = [each for each in foreign if each.islower() and modern(each) not in packages.CONTENTS]
        if not name[:1].isupper():
            return None, ""
        if likely := [each for each in unknown if packages.is_typical(name, each)]:
            # Of `s3.*` and `s3.model.*`, the outer package has the narrower pattern.
            return self.qualified(f"{min(likely, key=len)}.{name}"), min(likely, key=len)
        if len(unknown) == 1 and not name.isupper():
            return self.qualified(f"{unknown[0]}.{name}"), unknown[0]
        return None, ""


def _is_random_member(wildcard: str, name: str) -> bool:
    return wildcard.startswith(libraries.KOTLIN_RANDOM) and name.startswith("next")


def descend(target: Target, rest: str) -> Target:
    """Follows the rest of a dotted name into nested types."""
    if not rest:
        return target
    found = target.type
    while rest and found and not target.member:
        head, _, after = rest.partition(".")
        inner = found.nested(head)
        if inner is None:
            break
        found, rest = inner, after
    member = f"{target.member}.{rest}" if target.member and rest else target.member or rest
    return Target(target.package, target.name, member, found)
