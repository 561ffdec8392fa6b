"""Reading a Gradle build without running it."""

import re
from collections.abc import Iterator

from scaffolder.detect.jvm import gradle_settings
from scaffolder.detect.jvm.declared import Declared, Dependency, Use, java_release
from scaffolder.detect.jvm.gradle_script import Statement, statements
from scaffolder.detect.jvm.gradle_values import Values
from scaffolder.detect.result import Module
from scaffolder.detect.tree import Tree, join, parent

# From the setting that says most about the language level to the one that says least.
_JAVA_VERSION = ("release", "sourceCompatibility", "jvmToolchain", "languageVersion", "jvmTarget")
_DEPENDENCY_BLOCKS = {"dependencies", "dependencyManagement"}


def read(tree: Tree, folder: str) -> Declared:
    settings_file = tree.first(folder, gradle_settings.SETTINGS_FILES)
    settings = list(statements(tree.text(settings_file)))
    modules = gradle_settings.modules(tree, folder, settings)
    scripts = {module.name: _with_applied(tree, folder, module.build_file) for module in modules}
    logic = [
        statement
        for place in gradle_settings.build_logic(tree, folder, settings)
        for path in tree.files(place, (".gradle", ".kts", ".kt"))
        for statement in statements(tree.text(path))
    ]
    everything = [*(statement for script in scripts.values() for statement in script), *logic, *settings]
    values = Values(tree, folder, everything)
    dependencies = [
        dependency._replace(folder=place)
        for place, script in [*((m.folder, scripts[m.name]) for m in modules), (folder, logic + settings)]
        for dependency in _declared_in(script, values)
    ]
    groups = (
        values.first(each.tokens[1:])
        for each in everything
        if each.head == "group" and "tasks" not in each.inside
    )
    return Declared(
        "gradle",
        modules[0].build_file or settings_file,
        _linked(modules, scripts),
        [*dependencies, *_plugin_versions(settings, values)],
        name=gradle_settings.root_name(settings),
        group=next(groups, "") or values.first([("word", "group")]),
        java_version=_java_version(everything, values),
    )


def _with_applied(tree: Tree, root: str, build_file: str) -> list[Statement]:
    """A script's statements, and those of the scripts that it applies."""
    paths, found = [build_file], []
    for path in paths:  # grows as scripts apply others
        for statement in statements(tree.text(path)):
            found.append(statement)
            if statement.head == "apply" and statement.words[1:2] == ["from"] and statement.strings:
                name = re.sub(r"^\$[^/]*/", "", statement.strings[0])
                applied = tree.first(parent(build_file), [name]) or tree.first(root, [join(name)])
                if applied and applied not in paths:
                    paths.append(applied)
    return found


def _declared_in(script: list[Statement], values: Values) -> Iterator[Dependency]:
    for statement in script:
        listed = "plugins" in statement.inside and statement.head in ("id", "alias", "kotlin")
        if listed or statement.head.endswith("apply"):
            yield _plugin(statement, values)
        elif statement.inside & _DEPENDENCY_BLOCKS and statement.head not in ("exclude", "because"):
            yield from _libraries(statement, values)


def _plugin(statement: Statement, values: Values) -> Dependency:
    name, _, version = values.first(statement.tokens[1:]).partition(":")
    name = f"org.jetbrains.kotlin.{name}" if statement.head == "kotlin" else name
    unapplied = statement.words[-2:] == ["apply", "false"] or "pluginManagement" in statement.inside
    version = values.first(statement.after("version")) or version
    return Dependency(name, "", version, "managed" if unapplied else "plugin")


def _plugin_versions(settings: list[Statement], values: Values) -> Iterator[Dependency]:
    """Versions that `eachPlugin` gives out: `"org.springframework.boot" -> useVersion(bootVersion)`."""
    for statement in settings:
        if version := values.first(statement.after("useVersion")):
            conditions = (each.strings for each in statement.outwards())
            plugin = next((strings[0] for strings in conditions if strings and strings[0] != version), "")
            yield Dependency(plugin, "", version, "managed")


def _libraries(statement: Statement, values: Values) -> Iterator[Dependency]:
    use: Use = "test" if "test" in statement.head.lower() else "main"
    if statement.inside & {"constraints", "dependencyManagement", "buildscript"}:
        use = "managed"
    if ("word", "group") in statement.tokens and ("word", "name") in statement.tokens:
        notations = [":".join(values.first(statement.after(key)) for key in ("group", "name", "version"))]
    else:
        notations = values.of(statement.tokens[1:])
    for notation in notations:
        group, artifact, version, *_ = f"{notation}::".split(":")
        if group and artifact:
            yield Dependency(group, artifact, version, use)


def _linked(modules: list[Module], scripts: dict[str, list[Statement]]) -> list[Module]:
    """Fills in the modules that each one depends on."""
    # Type-safe accessors spell `:order-api:core` as `projects.orderApi.core`.
    names = {_spelling(module.name): module.name for module in modules}
    needs: dict[str, dict[str, None]] = {module.name: {} for module in modules}
    for owner, script in scripts.items():
        for statement in script:
            if "dependencies" not in statement.inside or "test" in statement.head.lower():
                continue
            named = statement.strings if "project" in statement.words else []
            named += [
                word.removeprefix("projects") for word in statement.words if word.startswith("projects.")
            ]
            targets = [names[key] for key in map(_spelling, named) if key in names]
            for name in _configured(statement, owner, list(needs)) if targets else ():
                needs[name] |= dict.fromkeys(target for target in targets if target != name)
    return [module._replace(depends_on=tuple(needs[module.name])) for module in modules]


def _configured(statement: Statement, owner: str, names: list[str]) -> list[str]:
    """The projects that a statement applies to: a parent's script may configure its children."""
    for block in list(statement.outwards())[1:]:
        if block.head in ("project", "configure") and block.strings:
            return [name for name in names if _spelling(name) in map(_spelling, block.strings)]
        if block.head in ("subprojects", "allprojects"):
            conditional = "if" in statement.inside
            return [] if conditional else [name for name in names if name.startswith(owner) and name != owner]
    return [owner]


def _spelling(name: str) -> str:
    return re.sub(r"[-_]", "", name.replace(":", ".")).strip(".").lower()


def _java_version(script: list[Statement], values: Values) -> str:
    found: dict[str, str] = {}
    for statement in script:
        if (setting := statement.head.removesuffix(".set").rpartition(".")[2]) in _JAVA_VERSION:
            given = statement.tokens[1:]
            for release in filter(None, map(java_release, (*values.of(given), *(text for _, text in given)))):
                found.setdefault(setting, release)
    return next((found[setting] for setting in _JAVA_VERSION if setting in found), "")
