"""Adds the members that Lombok generates, so that no rule needs to know of it."""

from collections.abc import Iterator, Sequence

from runtime.source.assembly import possible_names
from runtime.source.facts import Annotation, Field, Import, Method, TypeDeclaration, Visibility, Write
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


def expand(types: list[TypeDeclaration], imports: Sequence[Import]) -> list[TypeDeclaration]:
    relevant = [each for each in imports if each.alias in _SIMPLE_NAMES or each.alias == "*"]
    return [_expanded(each, relevant) for each in types]


def _uses(annotations: Sequence[Annotation], imports: Sequence[Import]) -> _Uses:
    return {
        name: each
        for each in annotations
        if (name := simple_name(each.name)) in _SIMPLE_NAMES
        and not _NAMES.isdisjoint(possible_names(each.name, imports))
    }


def _expanded(declared: TypeDeclaration, imports: Sequence[Import]) -> TypeDeclaration:
    on_type = _uses(declared.annotations, imports)
    on_fields = [_uses(field.annotations, imports) if field.annotations else {} for field in declared.fields]
    if not on_type and not any(on_fields):
        return declared
    written = {(method.name.lower(), method.parameters) for method in declared.methods}
    fields, methods = [], []
    for original, on_field in zip(declared.fields, on_fields, strict=True):
        field = _with_defaults(original, on_type, on_field)
        accessors = [
            each
            for each in _accessors(field, on_type, on_field)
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


def _with_defaults(field: Field, on_type: _Uses, on_field: _Uses) -> Field:
    if "UtilityClass" in on_type:
        return field._replace(static=True)
    defaults, is_value = on_type.get("FieldDefaults"), "Value" in on_type
    if field.static or not (defaults or is_value):
        return field
    final = argument(defaults, "makeFinal") == "true" if defaults else is_value
    level = argument(defaults, "level") if defaults else "PRIVATE"
    if level and field.visibility == "package" and "PackagePrivate" not in on_field:
        field = field._replace(visibility=_level(level) or "package")
    return field._replace(final=field.final or (final and "NonFinal" not in on_field))


def _accessors(field: Field, on_type: _Uses, on_field: _Uses) -> Iterator[Method]:
    inherited = {} if field.static else on_type
    getter = on_field.get("Getter") or inherited.get("Getter")
    setter = on_field.get("Setter") or inherited.get("Setter")
    style = [each for each in (on_field.get("Accessors"), on_type.get("Accessors")) if each]
    fluent = (
        next(filter(None, (argument(each, "fluent") for each in style)), "") == "true" if style else False
    )
    stem = _stem(field, style)
    place = (field.at, field.start, field.end)
    if (getter or "Data" in inherited or "Value" in inherited) and (level := _access(getter)):
        name = field.name if fluent else ("is" if field.type == "boolean" else "get") + stem
        yield Method(name, *place, field.type, level, field.static, 0, (), False, (field.name,), field.name)
    if (setter or "Data" in inherited) and not field.final and (level := _access(setter)):
        name = field.name if fluent else f"set{stem}"
        marks = tuple(inner_annotations(setter)) if setter and setter.arguments else ()
        yield Method(name, *place, "void", level, field.static, 1, marks, False, (), field.name)


def _access(use: Annotation | None) -> Visibility | None:
    return _level(argument(use)) if use and use.arguments else "public"


def _stem(field: Field, style: list[Annotation]) -> str:
    name = field.name
    for prefix in (part for each in style for part in argument(each, "prefix").split('"')[1::2]):
        if name.startswith(prefix) and (not prefix[-1:].isalpha() or name[len(prefix) :][:1].isupper()):
            name = name[len(prefix) :]
            break
    if field.type == "boolean" and name.startswith("is") and name[2:3].isupper():
        return name[2:]
    return name[:1].upper() + name[1:]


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
