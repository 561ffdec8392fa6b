"""What a Python project depends on, wherever it says so."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scaffolder.detect.manifests import Table, read_ini, read_toml, table, text, texts, version_in
from scaffolder.detect.tree import Tree, join


class Requirement(NamedTuple):
    version: str
    uv_option: str = ""  # what `uv run` needs in order to install it


def requirements(tree: Tree, folder: str, pyproject: Table) -> dict[str, Requirement]:
    """By normalised name. Where one is listed twice, what is installed by default wins."""
    found: dict[str, Requirement] = {}
    for lines, option in _lists(tree, folder, pyproject):
        for line in lines:
            if parsed := re.match(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?(.*)", line):
                name = re.sub(r"[-_.]+", "-", parsed[1]).lower()
                found.setdefault(name, Requirement(version_in(parsed[2]), option))
    return found


def _lists(tree: Tree, folder: str, pyproject: Table) -> Iterator[tuple[Iterable[str], str]]:
    yield texts(pyproject, "project", "dependencies"), ""
    yield texts(pyproject, "tool", "uv", "dev-dependencies"), ""
    for group in table(pyproject, "tool", "pdm", "dev-dependencies").values():
        yield texts(group), ""
    groups = table(pyproject, "dependency-groups")
    by_default = _default_groups(table(pyproject, "tool", "uv"), groups)
    for group in sorted(groups, key=lambda group: group not in by_default):
        yield texts(groups, group), "" if group in by_default else _option("--group", group)
    extras = table(pyproject, "project", "optional-dependencies")
    for extra in extras:
        yield texts(extras, extra), _option("--extra", extra)
    for entries in _tables(tree, folder, pyproject):
        yield (f"{name} {text(entry) or text(entry, 'version')}" for name, entry in entries.items()), ""
    setup = read_ini(tree, join(folder, "setup.cfg"))
    for value in (
        text(setup, "options", "install_requires"),
        *table(setup, "options.extras_require").values(),
    ):
        yield text(value).splitlines(), ""
    listed = [join(folder, name) for name in tree.folders[folder] if "requirements" in name]
    for path in [*listed, *tree.files(join(folder, "requirements"))]:
        # A list compiled from a `.in` file also names what the dependencies depend on.
        if path.endswith(".in") or (path.endswith(".txt") and not tree.has(f"{path[:-4]}.in")):
            yield tree.text(path).splitlines(), ""


def _tables(tree: Tree, folder: str, pyproject: Table) -> list[Table]:
    """Poetry's and Pipenv's lists, which map a name to a version."""
    poetry, pipfile = table(pyproject, "tool", "poetry"), read_toml(tree, join(folder, "Pipfile"))
    groups = [table(group, "dependencies") for group in table(poetry, "group").values()]
    pipenv = [table(pipfile, "packages"), table(pipfile, "dev-packages")]
    return [table(poetry, "dependencies"), table(poetry, "dev-dependencies"), *groups, *pipenv]


def _default_groups(uv: Table, groups: Table) -> list[str]:
    if uv.get("default-groups") == "all":
        return list(groups)
    names = texts(uv, "default-groups") if "default-groups" in uv else ["dev"]
    for name in names:  # grows as groups include others
        entries = groups.get(name)
        included = {text(entry, "include-group") for entry in entries} if isinstance(entries, list) else set()
        names += sorted(included - {"", *names})
    return names


def _option(flag: str, name: str) -> str:
    return f"{flag} {re.sub(r'[^A-Za-z0-9]+', '-', name)}"
