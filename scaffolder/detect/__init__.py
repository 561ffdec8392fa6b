"""Works out what a project is from its files. Nothing of the project is run or changed."""

import re
from pathlib import Path

from scaffolder.detect import choice, databases, go, jvm, node, other, python, rust, shell
from scaffolder.detect.languages import CODE
from scaffolder.detect.lines import chain
from scaffolder.detect.result import Command, Component, Database, Detection, Part
from scaffolder.detect.tree import Tree

_BY_MANIFEST = (jvm.find, go.find, rust.find, python.find, node.find, other.find)
_BY_SOURCES = (jvm.find_loose, python.find_loose, shell.find)
_IN_A_NEW_REPOSITORY = re.compile(
    r"\.git(ignore|attributes|keep)?|\.DS_Store|\.idea|\.vscode|\.claude|(readme|licen[cs]e|copying)([.-].*)?",
    re.IGNORECASE,
)


def detect(root: Path) -> Detection:
    tree = Tree(root.resolve())
    parts = _parts(tree)
    main = parts[0] if parts else Part("", "other", evidence=("no manifest or source code of a known type",))
    database, evidence = _database(tree, parts)
    stack = [component for part in parts for component in part.stack]
    if database:
        stack.append(Component(databases.NAMES[database]))
    empty = not parts and all(_IN_A_NEW_REPOSITORY.fullmatch(path.name) for path in tree.root.glob("*"))
    return Detection(
        main.type,
        name=(main.name if not main.folder else "") or tree.root.name,
        empty=empty,
        # The other parts' checks would pass while the main one goes unchecked.
        verify=chain(part.verify for part in parts) if main.verify or main.type != "other" else "",
        stack=_once_each(stack),
        commands=_commands(parts),
        database=database,
        evidence=(*(line for part in parts or [main] for line in part.evidence), *evidence),
        notes=tuple(tree.notes.values()),
        parts=tuple(parts),
        jvm=main.jvm,
    )


def _parts(tree: Tree) -> list[Part]:
    found = [part for find in _BY_MANIFEST for part in find(tree)]
    return (
        choice.ranked(found)
        or next(([part] for find in _BY_SOURCES for part in find(tree)), [])
        # With no code yet, a list of requirements is all that there is to go by.
        or [
            part._replace(tooling=False)
            for part in found
            if part.type == "python" and not tree.files("", CODE)
        ][:1]
    )


def _commands(parts: list[Part]) -> tuple[Command, ...]:
    """CLAUDE.md has room for the first few, so no part's tests wait behind another's linter."""
    commands = [command for part in parts for command in part.commands]
    if len(parts) > 1:
        commands.sort(key=lambda command: (command.purpose != "test", command.purpose != "run"))
    return tuple(commands)


def _database(tree: Tree, parts: list[Part]) -> tuple[Database, list[str]]:
    """A server that a part uses, else one that a compose file starts, else an embedded one."""
    used = [part.database for part in parts if part.database]
    if server := next((name for name in used if name not in databases.EMBEDDED), None):
        return server, []
    composed, path = databases.in_compose_files(tree)
    if composed:
        return composed, [f"{path}: starts {databases.NAMES[composed]}"]
    return used[0] if used else "", []


def _once_each(stack: list[Component]) -> tuple[Component, ...]:
    by_name: dict[str, Component] = {}
    for component in stack:
        by_name.setdefault(component.name, component)
    return tuple(by_name.values())
