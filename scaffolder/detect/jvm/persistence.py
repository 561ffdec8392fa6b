"""The database and the migrations of a JVM build."""

import re
from collections import Counter

from scaffolder.detect import databases
from scaffolder.detect.jvm.declared import Declared
from scaffolder.detect.manifests import read_properties, read_yaml
from scaffolder.detect.result import Database, MigrationTool
from scaffolder.detect.tree import Tree, base_name, is_aside, join, parent, relative, within

_RESOURCES = "src/main/resources"
_SETTINGS_FILE = re.compile(r"application(-[\w-]+)?\.(properties|ya?ml)")
_URL_KEYS = (
    "spring.datasource.url",
    "spring.datasource.hikari.jdbcurl",
    "spring.r2dbc.url",
    "spring.data.mongodb.uri",
    "quarkus.datasource.jdbc.url",
    "datasources.default.url",
)
_VERSIONED = re.compile(r"V\d[\d._]*__.*\.sql")


class Settings:
    """The application's own settings files, each read when it is first asked."""

    def __init__(self, tree: Tree, declared: Declared) -> None:
        self._tree = tree
        folders = [
            join(module.folder, _RESOURCES, inner) for module in declared.modules for inner in ("", "config")
        ]
        paths = [join(folder, name) for folder in folders for name in tree.folders.get(folder, ())]
        self._paths = sorted(
            filter(lambda path: _SETTINGS_FILE.fullmatch(base_name(path)), paths), key=_profile_rank
        )
        self._documents: dict[str, list[dict[str, object]]] = {}

    def values(self, *keys: str) -> list[tuple[str, str]]:
        """Each value that these keys have, with its file."""
        for path in self._paths:
            if path not in self._documents:
                is_yaml = not path.endswith(".properties")
                tree = self._tree
                self._documents[path] = (
                    read_yaml(tree, path) if is_yaml else [{**read_properties(tree, path)}]
                )
        found = ((path, each, key) for path in self._paths for each in self._documents[path] for key in keys)
        return [(value, path) for path, document, key in found for value in _values(document, key)]


def database(declared: Declared, settings: Settings) -> tuple[Database, str]:
    """The database, and the evidence. Of a URL, only the scheme is looked at: it may hold a password."""
    shipped = [found for found in declared.dependencies if found.use == "main"]
    drivers = databases.named_by(name for d in shipped for name in (d.artifact, d.group.removeprefix("com.")))
    servers = [name for name in drivers if name not in databases.EMBEDDED]
    if len(servers) != 1:
        for url, path in settings.values(*_URL_KEYS):
            schemes = re.findall(r"(\w+)[:+]", url.partition("/")[0])
            named = databases.first_named_by("h2database" if name == "h2" else name for name in schemes)
            if named and (named not in databases.EMBEDDED or not servers):
                return named, f"{path}: a URL for {databases.NAMES[named]}"
    if not drivers:
        return "", ""
    names = " and ".join(databases.NAMES[name] for name in servers or drivers[:1])
    return drivers[0], f"{declared.manifest}: the build has drivers for {names}"


def migrations(tree: Tree, declared: Declared, settings: Settings) -> tuple[MigrationTool, str]:
    """The tool and its folder, which is the tool's default if there are no migrations yet."""
    root = declared.modules[0].folder
    flyway = declared.used(r"org\.flywaydb.*|.*:(spring-boot-starter|quarkus|micronaut)-flyway")
    liquibase = declared.used(r"org\.liquibase.*|.*:(spring-boot-starter|quarkus|micronaut)-liquibase")
    scripts = [
        path
        for path in tree.ending_in((".sql",))
        if within(path, root) and _VERSIONED.fullmatch(base_name(path))
    ]
    folders = Counter(
        parent(path) for path in scripts if not is_aside(relative(path, root).partition("main/")[0])
    )
    if liquibase and not (flyway and folders):
        names = [parent(value) for value, _ in settings.values("spring.liquibase.changelog")]
        usual = ["db/changelog", "config/liquibase", "db/liquibase", "liquibase"]
        return "liquibase", _resource(tree, declared, names, usual, liquibase[0].folder)
    if flyway:
        names = [value.split(",")[0] for value, _ in settings.values("spring.flyway.locations")]
        folder = _resource(tree, declared, names, ["db/migration"], flyway[0].folder)
        return "flyway", folder if folder in tree.folders or not folders else folders.most_common(1)[0][0]
    return ("flyway", folders.most_common(1)[0][0]) if folders else ("", "")


def _resource(tree: Tree, declared: Declared, configured: list[str], usual: list[str], owner: str) -> str:
    """The first of these class path folders that a module has; of several, the fullest."""
    names = [re.sub(r"^\s*classpath\*?:|/?\{vendor\}.*", "", name).strip("/") for name in configured]
    names = [name for name in names if re.fullmatch(r"[\w-]+(/[\w.-]+)*", name)] + usual
    for name in names:
        places = [join(module.folder, _RESOURCES, name) for module in declared.modules]
        if found := [place for place in places if place in tree.folders]:
            return max(found, key=lambda place: len(tree.files(place)))
    homes = [m.folder for m in declared.modules if join(m.folder, "src/main") in tree.folders]
    return join(owner if owner in homes or not homes else homes[0], _RESOURCES, names[0])


def _profile_rank(path: str) -> int:
    name = base_name(path)
    return 0 if "prod" in name else 2 if "-" in name else 1


def _values(node: object, key: str) -> list[str]:
    """Spring reads `a.b: x` as it does nested keys, and `change-log` as it does `changeLog`."""
    if not key:
        return [item for item in (node if isinstance(node, list) else [node]) if isinstance(item, str)]
    found = []
    for name, inner in node.items() if isinstance(node, dict) else ():
        spelled = str(name).replace("-", "").lower()
        if f"{key}.".startswith(f"{spelled}."):
            found += _values(inner, key[len(spelled) + 1 :])
    return found
