"""Where the markers go, so that every module can see them and no module gains a dependency."""

from pathlib import Path

from scaffolder.detect.result import JvmBuild, Module


def homes(root: Path, build: JvmBuild) -> list[Module]:
    """The module that most others depend on, then each that cannot see the markers of an earlier one."""
    modules = [module for module in build.modules if module.source_folders]
    visible = {module.name: _visible_from(module, build) for module in modules}

    def rank(module: Module) -> tuple[int, bool]:
        return sum(module.name in seen for seen in visible.values()), module.layered

    chosen: list[Module] = []
    for module in sorted(modules, key=rank, reverse=True):
        if not any(home.name in visible[module.name] for home in chosen):
            chosen.append(module)
    # Two Java modules may not hold the same package.
    return chosen[:1] if uses_java_modules(root, build) else chosen


def uses_java_modules(root: Path, build: JvmBuild) -> bool:
    folders = (folder for module in build.modules for folder in module.source_folders)
    return any((root / folder / "module-info.java").exists() for folder in folders)


def place_in(module: Module) -> tuple[str, str]:
    """The language to write them in, and the source folder."""
    language = "java" if "java" in module.languages else "kotlin"
    folders = module.source_folders
    return language, next((folder for folder in folders if folder.endswith(language)), folders[0])


def _visible_from(module: Module, build: JvmBuild) -> set[str]:
    """Gradle's `implementation` hides a dependency's own dependencies. Maven hands them on."""
    seen = {module.name, *module.depends_on}
    for _ in build.modules if build.build_tool == "maven" else ():
        seen |= {name for other in build.modules if other.name in seen for name in other.depends_on}
    return seen
