"""Adds the members that Lombok generates, so that no rule needs to know of it."""

from collections.abc import Iterator, Sequence

from runtime.source.assembly import possible_names
from runtime.source.facts import (
    Annotation,
    Field,
    Import,
    LombokDefaults,
    Method,
    TypeDeclaration,
    Visibility,
    Write,
)
from runtime.source.snippets import argument, inner_annotations, simple_name, string_value

_Uses = dict[str, Annotation]

_CONSTRUCTORS = ("NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor")
_STABLE = ("Getter", "Setter", "Data", "Value", "Builder", "Singular", "NonNull", *_CONSTRUCTORS)
_EXPERIMENTAL = ("FieldDefaults", "NonFinal", "PackagePrivate", "Accessors", "SuperBuilder", "UtilityClass")
_NAMES = {f"lombok.{name}" for name in _STABLE} | {f"lombok.experimental.{name}" for name in _EXPERIMENTAL}
_SIMPLE_NAMES = frozenset(_STABLE + _EXPERIMENTAL)
_LEVELS: dict[str, Visibility | None] = {
    "PROTECTED": "protected",
    "PACKAGE": "package",
    "MODULE": "package",
    "PRIVATE": "private",
    "NONE": None,
}


def expand(
    types: list[TypeDeclaration], imports: Sequence[Import], defaults: LombokDefaults
) -> list[TypeDeclaration]:
    relevant = [each for each in imports if each.alias in _SIMPLE_NAMES or each.alias == "*"]
    expanded = []
    styles = {"": defaults}
    for declared in types:
        on_type = _uses(declared.annotations, relevant)
        # @Accessors also reaches the types inside.
        style = styles[declared.name] = _styled(styles[declared.name.rpartition(".")[0]], on_type)
        expanded.append(_expanded(declared, on_type, relevant, style))
    return expanded


def _styled(around: LombokDefaults, uses: _Uses) -> LombokDefaults:
    if (use := uses.get("Accessors")) is None:
        return around
    fluent, prefixes = argument(use, "fluent"), argument(use, "prefix")
    return around._replace(
        fluent=fluent == "true" if fluent else around.fluent,
        prefixes=tuple(prefixes.split('"')[1::2]) if prefixes else around.prefixes,
    )


def _uses(annotations: Sequence[Annotation], imports: Sequence[Import]) -> _Uses:
    return {
        name: each
        for each in annotations
        if (name := simple_name(each.name)) in _SIMPLE_NAMES
        and not _NAMES.isdisjoint(possible_names(each.name, imports))
    }


def _expanded(
    declared: TypeDeclaration, on_type: _Uses, imports: Sequence[Import], defaults: LombokDefaults
) -> TypeDeclaration:
    on_fields = [_uses(field.annotations, imports) if field.annotations else {} for field in declared.fields]
    if not (on_type or any(on_fields) or defaults.final or defaults.private):
        return declared
    written = {(method.name.lower(), method.parameters) for method in declared.methods}
    fields, methods = [], []
    for original, on_field in zip(declared.fields, on_fields, strict=True):
        field = _with_defaults(original, on_type, on_field, defaults)
        accessors = [
            each
            for each in _accessors(field, on_type, on_field, _styled(defaults, on_field))
            if (each.name.lower(), each.parameters) not in written
        ]
        writes = [Write(field.name, False) for each in accessors if each.parameters]
        if _is_constructor_parameter(field, declared, on_type, on_field):
            # A @Singular builder passes an immutable copy.
            writes.append(Write(f"copyOf({field.name})" if "Singular" in on_field else field.name, True))
        fields.append(field._replace(writes=(*field.writes, *writes)) if writes else field)
        methods += accessors
    methods += _factories(declared, on_type)
    if "UtilityClass" in on_type:
        methods = [each._replace(static=True) for each in (*declared.methods, *methods)]
    else:
        methods = [*declared.methods, *methods]
    constructors = (*declared.constructors, *_constructors(declared, on_type))
    return declared._replace(fields=tuple(fields), methods=tuple(methods), constructors=constructors)


def _level(text: str) -> Visibility | None:
    return _LEVELS.get(simple_name(text).strip(), "public")


def _with_defaults(field: Field, on_type: _Uses, on_field: _Uses, defaults: LombokDefaults) -> Field:
    if "UtilityClass" in on_type:
        return field._replace(static=True)
    use, is_value = on_type.get("FieldDefaults"), "Value" in on_type
    if (
        field.static
        or field.name.startswith("$")
        or not (use or is_value or defaults.final or defaults.private)
    ):
        return field
    make_final, level = (argument(use, "makeFinal"), argument(use, "level")) if use else ("", "")
    final = make_final == "true" if make_final else defaults.final or (is_value and not use)
    level = level or ("PRIVATE" if defaults.private or (is_value and not use) else "")
    if level and field.visibility == "package" and "PackagePrivate" not in on_field:
        field = field._replace(visibility=_level(level) or "package")
    return field._replace(final=field.final or (final and "NonFinal" not in on_field))


def _accessors(field: Field, on_type: _Uses, on_field: _Uses, style: LombokDefaults) -> Iterator[Method]:
    bare = _without_prefix(field.name, style.prefixes) if style.prefixes else field.name
    if not bare:
        return
    inherited = {} if field.static or field.name.startswith("$") else on_type
    getter = on_field.get("Getter") or inherited.get("Getter")
    setter = on_field.get("Setter") or inherited.get("Setter")
    is_flag = field.type == "boolean"
    stem = (
        bare[2:] if is_flag and bare.startswith("is") and bare[2:3].isupper() else bare[0].upper() + bare[1:]
    )
    place = (field.at, field.start, field.end)
    if (getter or "Data" in inherited or "Value" in inherited) and (level := _access(getter)):
        name = bare if style.fluent else ("is" if is_flag else "get") + stem
        yield Method(name, *place, field.type, level, field.static, 0, (), False, (field.name,), field.name)
    if (setter or "Data" in inherited) and not field.final and (level := _access(setter)):
        name = bare if style.fluent else f"set{stem}"
        marks = tuple(inner_annotations(setter)) if setter and setter.arguments else ()
        yield Method(name, *place, "void", level, field.static, 1, marks, False, (), field.name)


def _access(use: Annotation | None) -> Visibility | None:
    return _level(argument(use)) if use and use.arguments else "public"


def _without_prefix(name: str, prefixes: Sequence[str]) -> str:
    """Empty if the name has none of them: such a field gets no accessors."""
    for prefix in prefixes:
        rest = name[len(prefix) :]
        if rest and name.startswith(prefix) and not (prefix[-1:].isalpha() and rest[0].islower()):
            return rest[0].lower() + rest[1:] if prefix else name
    return ""


def _is_constructor_parameter(
    field: Field, declared: TypeDeclaration, on_type: _Uses, on_field: _Uses
) -> bool:
    if field.static or (field.final and field.writes):
        return False
    implied = not declared.constructors and on_type.keys().isdisjoint(_CONSTRUCTORS)
    if "AllArgsConstructor" in on_type or "SuperBuilder" in on_type:
        return True
    if implied and ("Value" in on_type or "Builder" in on_type):
        return True
    required = not field.writes and (field.final or "NonNull" in on_field)
    return required and ("RequiredArgsConstructor" in on_type or (implied and "Data" in on_type))


def _factories(declared: TypeDeclaration, on_type: _Uses) -> Iterator[Method]:
    for kind, use in on_type.items():
        key = "staticName" if kind in _CONSTRUCTORS else "staticConstructor"
        name = string_value(argument(use, key)) if key in use.arguments else ""
        if name and (level := _level(argument(use, "access"))):
            yield Method(name, use.at, use.at, use.at, simple_name(declared.name), level, True, 0)


def _constructors(declared: TypeDeclaration, on_type: _Uses) -> Iterator[Method]:
    for use in (on_type[kind] for kind in _CONSTRUCTORS if kind in on_type):
        marks = tuple(inner_annotations(use)) if use.arguments else ()
        yield Method(simple_name(declared.name), use.at, use.at, use.at, "", "public", False, 0, marks)
