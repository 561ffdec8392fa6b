"""Java and Kotlin projects."""

from collections.abc import Iterator

from runtime.scope import SOURCE_SUFFIXES
from scaffolder.detect.jvm import commands, gradle, layers, packages, persistence
from scaffolder.detect.jvm.declared import Declared
from scaffolder.detect.jvm.gradle_settings import BUILD_FILES, SETTINGS_FILES
from scaffolder.detect.jvm.packages import Source
from scaffolder.detect.languages import CODE
from scaffolder.detect.lines import commands_in, in_folder
from scaffolder.detect.result import Component, JvmBuild, Module, Part
from scaffolder.detect.tree import Tree, base_name, is_aside, within

_BOOT = r"org\.springframework\.boot:.*"
_KOTLIN = r"org\.jetbrains\.kotlin(\.[\w.]+)?:.*"
_ARCHUNIT = r"com\.tngtech\.archunit:.*"
_JPA = (
    r".*:(.*data-jpa|(jakarta|javax)\.persistence(-api)?|eclipselink"
    r"|hibernate-(core|entitymanager)|.*hibernate-orm.*)"
)
_FRAMEWORKS = {r"io\.quarkus.*": "Quarkus", r"io\.micronaut.*": "Micronaut", r"io\.ktor.*": "Ktor"}


def find(tree: Tree) -> Iterator[Part]:
    found: list[str] = []
    folders = [
        folder for folder in tree.holding("pom.xml", *SETTINGS_FILES, *BUILD_FILES) if not is_aside(folder)
    ]
    for folder in folders:
        if not any(within(folder, outer) for outer in found):
            part = _part(tree, _read(tree, folder))
            # A build with no code and no modules does not speak for the builds below it.
            has_builds_below = any(other != folder and within(other, folder) for other in folders)
            if part.source_files or part.members or not has_builds_below:
                found.append(folder)
                yield part._replace(tooling=base_name(folder) in ("buildSrc", "build-logic"))


def find_loose(tree: Tree) -> Iterator[Part]:
    """Sources that neither Gradle nor Maven builds, when they are most of the code."""
    if 2 * len(tree.files("", SOURCE_SUFFIXES)) > len(tree.files("", CODE)):
        part = _part(tree, Declared("", "", [Module("", "", "")], []))
        if part.source_files:
            yield part


def _read(tree: Tree, folder: str) -> Declared:
    has_gradle = tree.first(folder, (*SETTINGS_FILES, *BUILD_FILES))
    only_gradle_wrapper = tree.has(folder, "gradlew") and not tree.has(folder, "mvnw")
    if has_gradle and (only_gradle_wrapper or not tree.has(folder, "pom.xml")):
        return gradle.read(tree, folder)
    from scaffolder.detect.jvm import maven  # the XML parser is slow to import

    return maven.read(tree, folder)


def _part(tree: Tree, declared: Declared) -> Part:
    folder = declared.modules[0].folder
    by_module = _sources(tree, declared)
    sources = [source for each in by_module.values() for source in each]
    settings = persistence.Settings(tree, declared)
    build = _build(tree, declared, by_module, settings)
    database, database_evidence = persistence.database(declared, settings)
    verify, lines = commands.lines(tree, build, declared)
    evidence = (
        declared.manifest and f"{declared.manifest}: a {declared.build_tool.title()} build",
        build.wrapper and f"{build.wrapper}: its wrapper",
        build.base_package
        and f"{packages.count(sources)} production source files, under {build.base_package}",
        build.migration_tool and f"{build.migration_folder}: {build.migration_tool.title()} migrations",
        database_evidence,
    )
    return Part(
        folder,
        "kotlin" if build.languages[0] == "kotlin" else "java",
        name=declared.name,
        verify=in_folder(folder, verify),
        stack=tuple(_stack(tree, build, declared)),
        commands=commands_in(folder, lines),
        database=database,
        members=tuple(module.folder for module in build.modules[1:]),
        source_files=packages.count(sources),
        evidence=tuple(filter(None, evidence)),
        jvm=build,
    )


def _sources(tree: Tree, declared: Declared) -> dict[str, list[Source]]:
    """Production sources, by their module's folder."""
    folders = [module.folder for module in declared.modules]
    builds = {*folders, *tree.holding("pom.xml", *SETTINGS_FILES, *BUILD_FILES)}
    return {folder: packages.read(tree, tree.below(folder, builds)) for folder in folders}


def _build(
    tree: Tree, declared: Declared, by_module: dict[str, list[Source]], settings: persistence.Settings
) -> JvmBuild:
    root = declared.modules[0]
    sources = [source for each in by_module.values() for source in each]
    base = packages.base_package(sources, declared.group) if sources else packages.from_group(declared.group)
    code = layers.Packages(sources, base)
    proposed = layers.propose(code)
    layer_by_package = layers.layers_by_package(code, proposed)
    modules = tuple(
        module._replace(
            source_folders=packages.source_folders(by_module[module.folder]),
            languages=packages.languages(by_module[module.folder]),
            layered=any(source.package in layer_by_package for source in by_module[module.folder]),
        )
        for module in declared.modules
    )
    has_kotlin = any(found.use == "plugin" for found in declared.used(_KOTLIN))
    languages = packages.languages(sources) or ("kotlin" if has_kotlin else "java",)
    migration_tool, migration_folder = persistence.migrations(tree, declared, settings)
    is_gradle = declared.build_tool == "gradle"
    return JvmBuild(
        root.folder,
        declared.build_tool,
        root.build_file,
        dsl=("kotlin" if declared.manifest.endswith(".kts") else "groovy") if is_gradle else "",
        wrapper=commands.wrapper(tree, root.folder, declared.build_tool),
        languages=languages,
        modules=modules,
        java_version=declared.java_version,
        kotlin_version=declared.version(_KOTLIN) if has_kotlin or "kotlin" in languages else "",
        spring_boot_version=declared.version(_BOOT),
        base_package=base,
        layer_packages=layers.outermost(layer_by_package),
        proposed_patterns=proposed,
        migration_tool=migration_tool,
        migration_folder=migration_folder,
        android=any(found.group.startswith("com.android.") for found in declared.dependencies),
        jpa=bool(declared.used(_JPA)),
        lombok=bool(declared.used(r"org\.projectlombok:lombok|io\.freefair\.lombok:")),
        archunit=bool(declared.used(_ARCHUNIT)),
        archunit_version=declared.version(_ARCHUNIT) if declared.used(_ARCHUNIT) else "",
    )


def _stack(tree: Tree, build: JvmBuild, declared: Declared) -> Iterator[Component]:
    if "kotlin" in build.languages:
        yield Component("Kotlin", build.kotlin_version)
    if build.java_version or "java" in build.languages:
        yield Component("Java", build.java_version)
    if build.spring_boot_version or declared.used(_BOOT):
        yield Component("Spring Boot", build.spring_boot_version)
    for pattern, name in _FRAMEWORKS.items():
        if declared.used(pattern):
            yield Component(name, declared.version(pattern))
    if build.build_tool:
        yield Component(build.build_tool.title(), commands.tool_version(tree, build))
    present = {"Android": build.android, "JPA": build.jpa, "Lombok": build.lombok}
    yield from (Component(name) for name, used in present.items() if used)
    if build.migration_tool:
        yield Component(build.migration_tool.title())
