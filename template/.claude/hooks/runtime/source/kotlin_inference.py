"""The type of a Kotlin expression, where it can be seen at a glance."""

import re
from collections.abc import Mapping

_LITERALS = (
    (r'(?s)".*"|.*\.toString\(\)', "String"),
    (r"-?[\d_]+L", "Long"),
    (r"-?[\d_]+", "Int"),
    (r"(?:java\.util\.)?UUID\.\w+\([^()]*\)", "java.util.UUID"),
    (r"(?:java\.time\.)?Zone(?:Id|Offset)\.(?:UTC|\w+\([^()]*\))", "java.time.ZoneId"),
)
_BUILDERS = {
    "mutableListOf": "MutableList",
    "arrayListOf": "MutableList",
    "mutableSetOf": "MutableSet",
    "hashSetOf": "MutableSet",
    "linkedSetOf": "MutableSet",
    "sortedSetOf": "MutableSet",
    "mutableMapOf": "MutableMap",
    "hashMapOf": "MutableMap",
    "linkedMapOf": "MutableMap",
    "sortedMapOf": "MutableMap",
    "listOf": "List",
    "emptyList": "List",
    "setOf": "Set",
    "emptySet": "Set",
    "mapOf": "Map",
    "emptyMap": "Map",
    "arrayOf": "Array",
    "emptyArray": "Array",
}
_CONVERSION = r"(?s)(.*)\.to((?:Mutable)?(?:List|Set|Map))\(\)"
_CALL = r"(?s)([\w.]+)\s*(<[^()]*>)?\s*\([^()]*(?:\([^()]*\)[^()]*)*\)"


def infer(expression: str, known: Mapping[str, str], owner: str) -> str:
    """`known` has the types of the names in scope, and `owner` is the type around. "" if not evident."""
    if expression.removeprefix("this.") in known:
        return known[expression.removeprefix("this.")]
    if converted := re.fullmatch(_CONVERSION, expression):
        _, bracket, arguments = known.get(converted[1], "").partition("<")
        return converted[2] + bracket + arguments
    for pattern, name in _LITERALS:
        if re.fullmatch(pattern, expression):
            return name
    call = re.fullmatch(_CALL, expression)
    if call and (call[1] in _BUILDERS or call[1].rpartition(".")[2][:1].isupper()):
        return _BUILDERS.get(call[1], call[1]) + (call[2] or "")
    return (
        owner
        if owner and re.match(rf"{re.escape(owner)}\s*\(.*\)\s*\.(?:apply|also)\b", expression, re.S)
        else ""
    )
