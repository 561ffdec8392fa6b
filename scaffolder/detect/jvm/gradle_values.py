"""The values that Gradle scripts refer to: properties, variables, constants and version catalogs."""

import re
from collections.abc import Iterable

from scaffolder.detect.jvm.declared import expand
from scaffolder.detect.jvm.gradle_script import Statement, Token
from scaffolder.detect.manifests import read_properties, read_toml, table, text, texts
from scaffolder.detect.tree import Tree, base_name, join

_ACCESSORS = r"(\.(get|getOrNull|asProvider|toString|toInt|toInteger|pluginId|requiredVersion))+$"
_FINDERS = {"findLibrary": "", "findBundle": "bundles.", "findPlugin": "plugins.", "findVersion": "versions."}


class Values:
    def __init__(self, tree: Tree, folder: str, statements: Iterable[Statement]) -> None:
        self._variables = read_properties(tree, join(folder, "gradle.properties"))
        self._catalog: dict[str, list[str]] = {}
        for path in tree.files(join(folder, "gradle"), (".versions.toml",)):
            self._add_catalog(base_name(path).partition(".")[0], read_toml(tree, path))
        for statement in statements:
            self._add_variable(statement)

    def of(self, tokens: Iterable[Token]) -> list[str]:
        """The text that each token stands for. A word with no known value stands for nothing."""
        values: list[str] = []
        finder = None
        for kind, name in tokens:
            if kind == "string" and finder is not None:
                values += self._catalog.get(_dotted(f"libs.{finder}{name}"), [])
            elif kind == "string":
                values.append(self._variables.get(name, name))
            elif kind == "word":
                values += self._lookup(name)
            finder = _FINDERS.get(name.rpartition(".")[2])
        return [expand(value, r"\$\{([^}]*)\}|\$(\w+)", self._expression) for value in values]

    def first(self, tokens: Iterable[Token]) -> str:
        return next(iter(self.of(tokens)), "")

    def _expression(self, code: str) -> str | None:
        """The value of what stands in `${...}`, such as `property("bootVersion")`."""
        return next((value for name in re.findall(r"\w[\w.-]*", code) for value in self._lookup(name)), None)

    def _lookup(self, name: str) -> list[str]:
        name = re.sub(_ACCESSORS, "", name).removeprefix("rootProject.")
        if entries := self._catalog.get(_dotted(name)):
            return entries
        value = self._variables.get(name) or self._variables.get(name.rpartition(".")[2])
        return [value] if value else []

    def _add_variable(self, statement: Statement) -> None:
        tokens = statement.tokens
        if statement.head.endswith("set") and len(statement.strings) == 2:
            self._variables.setdefault(*statement.strings)
        elif statement.head == "val" and statement.words[-2:] == ["by", "extra"] and statement.strings:
            self._variables.setdefault(statement.words[1], statement.strings[0])
        elif len(tokens) > 2 and tokens[-2][0] == "=":
            # In `val name: String = ...`, the name is not next to the sign.
            name = (statement.after("val", "var", "def") or tokens[-3:])[0][1].removeprefix("ext.")
            kind, value = tokens[-1]
            literal = kind == "string" or re.match(r"\d|JavaVersion\.", value)
            # Every module has its own `group` and `version`, and `name` is a keyword of dependencies.
            if literal and name not in ("group", "name", "version"):
                self._variables.setdefault(name, value)

    def _add_catalog(self, prefix: str, catalog: dict[str, object]) -> None:
        """Libraries become `group:artifact:version`, and plugins `id:version`."""
        versions = {name: _version(entry) for name, entry in table(catalog, "versions").items()}

        def notation(entry: object) -> str:
            name = (
                text(entry, "module") or text(entry, "id") or f"{text(entry, 'group')}:{text(entry, 'name')}"
            )
            version = versions.get(text(entry, "version", "ref")) or _version(table(entry).get("version"))
            return text(entry) or f"{name}:{version}"

        libraries = {_dotted(name): notation(entry) for name, entry in table(catalog, "libraries").items()}
        entries = {name: [library] for name, library in libraries.items()}
        entries |= {f"versions.{name}": [version] for name, version in versions.items()}
        entries |= {f"plugins.{name}": [notation(entry)] for name, entry in table(catalog, "plugins").items()}
        for name in table(catalog, "bundles"):
            entries[f"bundles.{name}"] = [
                libraries.get(_dotted(a), "") for a in texts(catalog, "bundles", name)
            ]
        self._catalog |= {_dotted(f"{prefix}.{name}"): values for name, values in entries.items()}


def _version(entry: object) -> str:
    return text(entry) or text(entry, "strictly") or text(entry, "prefer") or text(entry, "require")


def _dotted(alias: str) -> str:
    return alias.replace("-", ".").replace("_", ".")
