"""An aggregate root does not hand out its mutable collections.

Why: a caller who holds the collection can change the aggregate behind the root's back.

Applies to public methods that return the field itself, also Lombok's getters, a record's accessors and
Kotlin's properties. Allowed are copies, unmodifiable views, streams, Kotlin's read-only types, and a field
that is only ever assigned an immutable collection. Arrays are not covered.

Bad:
    package shop.cart.domain;
    import java.util.*;
    @AggregateRoot class Cart {
        private final List<String> skus = new ArrayList<>();
        public List<String> skus() { return skus; }
    }

Good:
    package shop.cart.domain;
    import java.util.*;
    @AggregateRoot class Cart {
        private final List<String> skus = new ArrayList<>();
        public List<String> skus() { return List.copyOf(skus); }
    }
"""

import re
from collections.abc import Iterator

from runtime.model.libraries import MUTABLE_COLLECTIONS
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.source.facts import Field
from runtime.source.snippets import branches, split, type_head

_IMMUTABLE = re.compile(
    r"""(?sx) null
    | (?:[\w.]*\.)? (?: (?:List|Set|Map) \. (?:<.*?>)? (?:of|copyOf|ofEntries) | Immutable\w+ \. .*
        | (?:<.*?>)? (?:unmodifiable|empty|singleton)
          (?:List|Set|Map|Collection|Sorted\w+|Navigable\w+|Sequenced\w+)?
        | copyOf(?<!EnumSet\.copyOf) ) \(.*\)
    | (?:[\w.]*\.)? EMPTY_(?:LIST|SET|MAP)
    | .* \) \.toList\(\)
    | .* \.collect\( (?:Collectors\.)? to(?:Unmodifiable|Immutable)\w+ \(.*\) \)
    """
)


def check(unit: Unit) -> Iterator[Violation]:
    for root in unit.types_with("aggregate_root"):
        fields = {field.name: field for field in root.instance_fields}
        for method in root.declared.methods:
            if method.static or method.visibility != "public":
                continue
            for field in (fields[name] for name in method.returned if name in fields):
                # Kotlin can hand a mutable list out as a read-only one.
                seen_as = method.type if unit.file.is_kotlin and method.type else field.type
                if _is_mutable_type(seen_as, unit, field.at) and not _holds_immutable(field, root):
                    problem = f"{root.name}.{method.name} hands out the mutable collection {field.name}."
                    yield Violation(method.at, field.name, problem, _fix(field, unit))


def _is_mutable_type(text: str, unit: Unit, at: int) -> bool:
    target = unit.resolve(type_head(text), at)
    return target is not None and target.full_name in MUTABLE_COLLECTIONS


def _holds_immutable(field: Field, root: Type) -> bool:
    if root.unit.file.is_kotlin or not field.writes:
        return False
    return all(_is_immutable(value) for write in field.writes for value in branches(write.value))


def _is_immutable(value: str) -> bool:
    value = "".join(value.split())
    if checked := re.fullmatch(r"(?:Objects\.)?requireNonNull\((.*)\)", value):
        value = split(checked[1], ",")[0]
    return bool(_IMMUTABLE.fullmatch(value))


def _fix(field: Field, unit: Unit) -> str:
    if unit.file.is_kotlin:
        return f"Keep {field.name} private, and expose it as a read-only List, Set or Map."
    kind = next((each for each in ("Set", "Map") if type_head(field.type).endswith(each)), "List")
    return f"Return {kind}.copyOf({field.name}), and change the collection in methods of the root."
