"""Checks a value against the part of JSON Schema that our model calls use."""

from collections.abc import Iterator, Mapping
from typing import Any

Schema = Mapping[str, Any]

_TYPES = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "null": (type(None),),
}
_BOUNDS = {
    int: ("minimum", "maximum"),
    float: ("minimum", "maximum"),
    str: ("minLength", "maxLength"),
    list: ("minItems", "maxItems"),
}


def record(**properties: Schema) -> Schema:
    """An object with exactly these properties."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def violations(value: Any, schema: Schema, where: str = "answer") -> Iterator[str]:
    named = schema.get("type", list(_TYPES))
    names = [named] if isinstance(named, str) else named
    if not any(type(value) in _TYPES[name] for name in names):
        yield f"{where} is not of type {' or '.join(names)}"
        return
    if value not in schema.get("enum", [value]):
        yield f"{where} is none of {schema['enum']}"
    if type(value) in _BOUNDS:
        least, most = _BOUNDS[type(value)]
        size = len(value) if isinstance(value, str | list) else value
        if not schema.get(least, size) <= size <= schema.get(most, size):
            yield f"{where} is outside its {least} or {most}"
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from violations(item, schema.get("items", {}), f"{where}[{index}]")
    if isinstance(value, dict):
        yield from _in_object(value, schema, where)


def _in_object(value: dict[str, Any], schema: Schema, where: str) -> Iterator[str]:
    yield from (f"{where} lacks {key}" for key in schema.get("required", ()) if key not in value)
    for key, item in value.items():
        inner = schema.get("properties", {}).get(key, schema.get("additionalProperties", {}))
        if inner is False:
            yield f"{where} has the unknown key {key!r}"
        elif inner is not True:
            yield from violations(item, inner, f"{where}.{key}")
