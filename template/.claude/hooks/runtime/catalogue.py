"""Names the rules, handlers and commands from their files, so that none is imported before it is needed."""

import os
from functools import cache

_RUNTIME = os.path.dirname(__file__)


@cache
def modules_in(*folder: str) -> tuple[str, ...]:
    """The public modules and packages in a folder of the runtime."""
    path = os.path.join(_RUNTIME, *folder)
    names = os.listdir(path) if os.path.isdir(path) else []
    return tuple(sorted(name.removesuffix(".py") for name in names if _is_module(path, name)))


def _is_module(folder: str, name: str) -> bool:
    stem = name.removesuffix(".py")
    if name.startswith("_") or not stem.isidentifier():
        return False
    return stem != name or os.path.isfile(os.path.join(folder, name, "__init__.py"))


def rule_ids() -> list[str]:
    return [name.replace("_", "-") for name in modules_in("rules")]


def hook_names() -> set[str]:
    return {name for moment in modules_in("handlers") for name in modules_in("handlers", moment)}
