"""The projects of a Gradle build, from its settings script."""

from scaffolder.detect.jvm.gradle_script import Statement
from scaffolder.detect.result import Module
from scaffolder.detect.tree import Tree, base_name, join, relative

BUILD_FILES = ("build.gradle", "build.gradle.kts")
SETTINGS_FILES = ("settings.gradle", "settings.gradle.kts")
_ROOT_DIR = ("$rootDir/", "${rootDir}/", "$settingsDir/", "${settingsDir}/", "${rootProject.projectDir}/")


def modules(tree: Tree, folder: str, settings: list[Statement]) -> list[Module]:
    """The root project, then the included ones."""
    includes = [statement for statement in settings if statement.head in ("include", "settings.include")]
    names = [f":{name.lstrip(':')}" for each in includes for name in each.strings if "$" not in name]
    # Including `:a:b` includes `:a` too.
    names = [name.rsplit(":", cut)[0] for name in names for cut in reversed(range(name.count(":")))]
    places = {name: join(folder, *name.split(":")) for name in [":", *names]}
    for statement in settings:
        if "projectDir" in statement.words and len(statement.strings) >= 2 and statement.strings[0] in places:
            places[statement.strings[0]] = join(folder, _without_root(statement.strings[-1]))
    if any(_is_computed(statement) for statement in includes):
        others = set(tree.holding(*SETTINGS_FILES)) | {join(folder, "buildSrc")}
        found = sorted(set(tree.holding(*BUILD_FILES)).intersection(tree.below(folder, others)))
        known = set(places.values())
        places |= {f":{relative(p, folder).replace('/', ':')}": p for p in found if p not in known}
    return [
        Module(name, place, _build_file(tree, place, name))
        for name, place in places.items()
        if place in tree.folders
    ]


def root_name(settings: list[Statement]) -> str:
    named = (each.strings for each in settings if each.head == "rootProject.name")
    return next((strings[0] for strings in named if strings and "$" not in strings[0]), "")


def build_logic(tree: Tree, folder: str, settings: list[Statement]) -> list[str]:
    """The folders with the build's convention plugins."""
    included = [
        join(folder, *each.strings[:1]) for each in settings if each.head == "includeBuild" and each.strings
    ]
    suffixes = (".gradle", ".gradle.kts", "Plugin.kt")
    plugins = [
        place for place in included if any("/src/main/" in path for path in tree.files(place, suffixes))
    ]
    return [join(folder, "buildSrc"), *(place for place in plugins if place != folder)]


def _is_computed(include: Statement) -> bool:
    return not include.strings or len(include.words) > 1 or any("$" in name for name in include.strings)


def _without_root(path: str) -> str:
    return next((path.removeprefix(prefix) for prefix in _ROOT_DIR if path.startswith(prefix)), path)


def _build_file(tree: Tree, place: str, name: str) -> str:
    """Some builds name each script after its project."""
    stems = (name.rpartition(":")[2], base_name(place))
    return tree.first(
        place, [*BUILD_FILES, *(f"{stem}.gradle{end}" for stem in stems for end in ("", ".kts"))]
    )
