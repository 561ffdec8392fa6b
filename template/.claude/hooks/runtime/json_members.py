"""Names the parts of a JSON value, so that each can be found again in another version of it."""

import json
import re
from typing import Any

from runtime import layout

ABSENT: Any = object()
OUR_HOOK = "harness"
_OUR_COMMAND = re.escape(layout.LAUNCHER) + r'"? hook '


def pointer(place: tuple[str, ...]) -> str:
    return "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in place)


def members(container: Any) -> dict[str, Any]:
    """An object's members, or a list's items by what identifies each."""
    if not isinstance(container, list):
        return {} if container is ABSENT else dict(container)
    items: dict[str, Any] = {}
    for item in container:
        key = OUR_HOOK if is_our_hook(item) else json.dumps(item, sort_keys=True)
        while key in items:
            key += "+"
        items[key] = item
    return items


def is_our_hook(item: object) -> bool:
    """Our hook, or the group that holds it, however they have tuned it."""
    if not isinstance(item, dict):
        return False
    inner = item.get("hooks")
    is_group = isinstance(inner, list) and any(map(is_our_hook, inner))
    return is_group or bool(re.search(_OUR_COMMAND, str(item.get("command"))))
