"""Reads TOML tables into the config's NamedTuples, and names every value that does not fit."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar, get_args, get_origin

Section = TypeVar("Section")

_KINDS = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


class _UnfitError(Exception):
    """The value is reported, and its default stays."""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    choices = sorted(known)
    close = get_close_matches(name, choices, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(choices)}."
    return f"unknown {what} {name!r}. {hint}"


def overlay(base: Section, table: Mapping[str, object], problems: list[str]) -> Section:
    """`base` with the values of `table` laid over it."""
    result: Section = _section(type(base), base, table, "", problems)
    return result


def _section(kind: Any, base: Any, table: Mapping[str, object], where: str, problems: list[str]) -> Any:
    values = base._asdict() if base else dict(kind._field_defaults)
    for key, value in table.items():
        place = f"{where}.{key}" if where else key
        if key not in kind._fields:
            problems.append(f"{where or 'top level'}: {unknown('key', key, kind._fields)}")
            continue
        try:
            values[key] = _value(kind.__annotations__[key], values.get(key), value, place, problems)
        except _UnfitError as error:
            problems.append(f"{place}: {error}")
    if missing := [field for field in kind._fields if field not in values]:
        raise _UnfitError(f"needs {' and '.join(missing)}.")
    section = kind(**values)
    # A section with a `problem` method checks what types cannot say.
    if hasattr(section, "problem") and (problem := section.problem()):
        raise _UnfitError(problem)
    return section


def _value(kind: Any, base: Any, value: Any, where: str, problems: list[str]) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        if not any(value == choice and type(value) is type(choice) for choice in arguments):
            raise _UnfitError(unknown("value", str(value), map(str, arguments)))
        return value
    if origin is tuple:
        items = {f"{where}[{number}]": item for number, item in enumerate(_expect(list, value), 1)}
        return tuple(_fitting(arguments[0], items, problems).values())
    if origin is Mapping:
        entries = {f"{where}.{key}": item for key, item in _expect(dict, value).items()}
        fitting = _fitting(arguments[1], entries, problems)
        return {**base, **{place.removeprefix(f"{where}."): item for place, item in fitting.items()}}
    if hasattr(kind, "_fields"):
        return _section(kind, base, _expect(dict, value), where, problems)
    return _text(_expect(str, value), where, problems) if kind is str else _expect(kind, value)


def _text(value: str, where: str, problems: list[str]) -> str:
    """A value with legacy bytes stays in force: a rule whose message is garbled still holds."""
    if not _is_utf_8(where + value):
        problems.append(f"{where}: has characters that are not UTF-8. Save the file as UTF-8.")
    return value.encode("utf-8", "surrogateescape").decode(errors="replace")


def _is_utf_8(text: str) -> bool:
    return text.encode(errors="replace").decode() == text


def _fitting(kind: Any, items: Mapping[str, object], problems: list[str]) -> dict[str, Any]:
    fitting = {}
    for place, item in items.items():
        try:
            fitting[place] = _value(kind, None, item, place, problems)
        except _UnfitError as error:
            problems.append(f"{place}: {error}")
    return fitting


def _expect(kind: type, value: object) -> Any:
    if type(value) is not kind:
        raise _UnfitError(f"must be {_KINDS[kind]}, not {value!r}.")
    return value
