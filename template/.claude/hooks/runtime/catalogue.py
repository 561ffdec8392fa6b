"""Names the rules, handlers and commands from their files, so that none is imported before it is needed."""

import os
from functools import cache

RUNTIME = os.path.dirname(__file__)


@cache
def modules_in(*folder: str) -> tuple[str, ...]:
    """The public modules and packages in a folder of the runtime."""
    path = os.path.join(RUNTIME, *folder)
    names = os.listdir(path) if os.path.isdir(path) else []
    return tuple(sorted(name.removesuffix(".py") for name in names if _is_module(path, name)))


def _is_module(folder: str, name: str) -> bool:
    stem = name.removesuffix(".py")
    if name.startswith("_") or not stem.isidentifier():
        return False
    return stem != name or os.path.isfile(os.path.join(folder, name, "__init__.py"))


def code_paths(*parts: str) -> list[str]:
    """A file or folder of the runtime with all that is in it. A folder changes when a file is added."""
    paths = [os.path.join(RUNTIME, *parts)]
    for folder, folders, names in os.walk(paths[0]):
        folders[:] = [name for name in folders if name != "__pycache__"]
        paths += [os.path.join(folder, name) for name in (*folders, *names)]
    return paths


def rule_ids() -> list[str]:
    return [name.replace("_", "-") for name in modules_in("rules")]


def hook_names() -> set[str]:
    return {name for moment in modules_in("handlers") for name in modules_in("handlers", moment)}
