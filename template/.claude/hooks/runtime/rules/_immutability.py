"""Shared by the rules for value objects, events and commands."""

from collections.abc import Collection, Iterator

from runtime.model.types import Type
from runtime.rules import Violation


def mutable_members(type_: Type, what: str, excused: Collection[str] = ()) -> Iterator[Violation]:
    """Each non-final field, and each public setter that has no such field to stand for it."""
    if not type_.is_class or type_.kind == "record":
        return
    kotlin = type_.unit.file.is_kotlin
    fields = [each for each in type_.instance_fields if not each.final and each.name not in excused]
    for field in fields:
        yield Violation(
            field.at,
            field.name,
            f"{type_.name}.{field.name} can change, and {type_.name} is {what}.",
            "Declare it with val, and return a copy for a change."
            if kotlin
            else f"Make it final and set it in the constructor, or make {type_.name} a record.",
        )
    reported = {field.name.lower() for field in fields}
    for setter in type_.public_setters:
        stem = setter.name[3:].lower()
        if reported.isdisjoint((stem, f"is{stem}", setter.property.lower())):
            yield Violation(
                setter.at,
                setter.name,
                f"{type_.name} has the public setter {setter.name}, and is {what}.",
                f"Remove it, or replace it with a with{setter.name[3:]} that returns a new {type_.name}.",
            )
