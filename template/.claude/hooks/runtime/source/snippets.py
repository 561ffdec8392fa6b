"""Takes apart the short pieces of code that facts hold as text: types, arguments and values."""

import re

from runtime.source.facts import Annotation

_LITERAL = r'"""[\s\S]*?"""|"(?:\\.|[^"\\])*"|' + r"'(?:\\.|[^'\\])*'"
_TYPE_NOISE = r"@[\w.:]+(?:\([^()]*\))?|\b(?:extends|super|in|out|suspend)\s|\s+(?=\.)|(?<=\.)\s+|`"
_NAME = r"[\w$]+(?:\.[\w$]+)*"


def simple_name(name: str) -> str:
    return name.rpartition(".")[2]


def type_names(text: str) -> list[str]:
    """Every name in a type, its own first: `Map<K, List<V>>` gives Map, K, List, V."""
    return re.findall(_NAME, re.sub(_TYPE_NOISE, "", text))


def type_head(text: str) -> str:
    """The name of a type without its arguments; "" for an array, a function type or nothing."""
    if text.isidentifier():
        return text
    outer = text.partition("<")[0] + text.rpartition(">")[2] if "<" in text else text
    names = type_names(outer)
    return "" if not names or "[" in outer or "->" in outer or text.startswith("(") else names[0]


def type_arguments(text: str) -> list[str]:
    inside = text.partition("<")[2].rpartition(">")[0]
    return split(inside, ",", "<(", ">)") if inside else []


def split(text: str, separators: str, opening: str = "([{", closing: str = ")]}") -> list[str]:
    """The parts between those separators that lie outside all brackets and literals."""
    parts, depth, start = [], 0, 0
    for match in re.finditer(f"{_LITERAL}|->|::|[{re.escape(separators + opening + closing)}]", text):
        mark = match[0]
        if len(mark) > 1:
            continue
        depth += (mark in opening) - (mark in closing)
        if mark in separators and not depth:
            parts.append(text[start : match.start()].strip())
            start = match.end()
    return [*parts, text[start:].strip()]


def branches(expression: str) -> list[str]:
    """What an expression may come to: both ends of `a ? b : c`, without their parentheses."""
    if expression.isidentifier():
        return [expression]
    parts = (split(part, "?")[-1] for part in split(expression, ":"))
    return [part.strip("() \t\n") if part.startswith("(") else part for part in parts]


def argument(annotation: Annotation, key: str = "value", position: int = 0) -> str:
    """The text of an argument, given by name or by position; "" if it is absent."""
    for index, part in enumerate(split(annotation.arguments, ",") if annotation.arguments else ()):
        named = re.match(r"(\w+)\s*=\s*", part)
        if named and named[1] == key:
            return part[named.end() :]
        if not named and index == position:
            return part
    return ""


def string_value(expression: str) -> str:
    """The text of concatenated literals. A constant stands for itself."""
    parts = split(expression, "+")
    return "".join(re.sub(r"\\[ntrs]", " ", part.strip('"')) for part in parts)


def inner_annotations(annotation: Annotation) -> list[Annotation]:
    """The annotations among an annotation's arguments, as in `onMethod_ = @Autowired`."""
    text = annotation.arguments
    masked = re.sub(_LITERAL, lambda literal: "_" * len(literal[0]), text)
    found = re.finditer(r"@(?!_)([\w.]+)\s*(?:\(([^()]*)\))?", masked)
    return [Annotation(each[1], annotation.at, text[slice(*each.span(2))]) for each in found]
