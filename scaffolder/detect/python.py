"""Python projects, with uv, Poetry, PDM, Pipenv or plain pip."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scaffolder.detect import databases, pipelines, workspaces
from scaffolder.detect.languages import CODE
from scaffolder.detect.lines import chain, commands_in, in_folder, quote
from scaffolder.detect.manifests import Table, at, read_ini, read_toml, table, text, texts, version_in
from scaffolder.detect.python_dependencies import Requirement, requirements
from scaffolder.detect.result import Component, Part, Purpose
from scaffolder.detect.tree import Tree, base_name, is_aside, join, parent, relative, within

_MANIFESTS = ("pyproject.toml", "setup.py", "Pipfile", "manage.py", "requirements.txt", "setup.cfg")
_LOCKS = {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile": "pipenv"}
_FRAMEWORKS = {
    "django": "Django",
    "fastapi": "FastAPI",
    "flask": "Flask",
    "sqlalchemy": "SQLAlchemy",
    "alembic": "Alembic",
    "pydantic": "Pydantic",
    "pytest": "pytest",
}
_TEST_FILE = re.compile(r"test_.*\.py|.*_test\.py|tests?\.py")


class Package(NamedTuple):
    folder: str
    pyproject: Table
    uses: dict[str, Requirement]
    files: list[str]
    manager: str

    def tool(self, name: str, arguments: str = "") -> str:
        """The line that runs a tool in the project's environment."""
        option = self.uses[name].uv_option if name in self.uses else f"--with {name}"
        runner = (
            f"{self.manager} run {option if self.manager == 'uv' else ''}" if self.manager else "python3 -m"
        )
        return f"{runner.strip()} {name} {arguments}".strip()

    def python(self, arguments: str) -> str:
        return f"{self.manager} run python {arguments}" if self.manager else f"python3 {arguments}"


def find(tree: Tree) -> Iterator[Part]:
    folders = [folder for folder in tree.holding(*_MANIFESTS) if not is_aside(folder)]
    projects = set(tree.holding("pyproject.toml", "setup.py"))
    parts: list[Part] = []
    for folder in folders:
        outer = [part for part in parts if within(folder, part.folder) and not part.tooling]
        if not outer or (folder in projects and all(folder not in part.members for part in outer)):
            parts.append(_part(tree, folder, projects))
    yield from parts


def find_loose(tree: Tree) -> Iterator[Part]:
    """Scripts without a manifest, when they are most of the code."""
    scripts, everything = tree.files("", (".py",)), len(tree.files(""))
    is_helper = len(scripts) == 1 and (parent(scripts[0]) or everything > 4)
    if 2 * len(scripts) > len(tree.files("", CODE)) and 5 * len(scripts) >= everything and not is_helper:
        yield _part(tree, "", set())._replace(tooling=False)


def _part(tree: Tree, folder: str, projects: set[str]) -> Part:
    pyproject = read_toml(tree, join(folder, "pyproject.toml"))
    lock = tree.first(folder, _LOCKS)
    configured = (name for name in ("uv", "poetry") if name in table(pyproject, "tool"))
    manager = _LOCKS[base_name(lock)] if lock else next(configured, "")
    workspace = table(pyproject, "tool", "uv", "workspace")
    patterns = [*texts(workspace, "members"), *(f"!{pattern}" for pattern in texts(workspace, "exclude"))]
    members = workspaces.members(folder, sorted(projects), patterns)
    packages = [_package(tree, place, manager, projects) for place in (folder, *members)]
    root = packages[0]
    uses = {name: wanted for package in reversed(packages) for name, wanted in package.uses.items()}
    # A member relies on the tools that its workspace installs.
    inherited = {name: wanted for name, wanted in root.uses.items() if not wanted.uv_option}
    lines = {
        p.folder: _lines(tree, p._replace(uses=inherited | p.uses))
        for p in packages
        if p.files or not members
    }
    checks = {
        place: chain(line for key, line in each.items() if key != "run") for place, each in lines.items()
    }
    verify = chain(in_folder(place, line) for place, line in checks.items())
    sources = tree.sources(folder, (".py",), projects - set(members))
    manifest = tree.first(folder, _MANIFESTS)
    return Part(
        folder,
        "python",
        name=text(pyproject, "project", "name") or text(pyproject, "tool", "poetry", "name"),
        verify=verify or chain(in_folder(package.folder, _compile_all(package)) for package in packages),
        stack=(
            Component("Python", _python_version(tree, packages)),
            *(Component(title, uses[name].version) for name, title in _FRAMEWORKS.items() if name in uses),
            *([Component(manager)] if manager else []),
        ),
        commands=tuple(command for place, each in lines.items() for command in commands_in(place, each)),
        database=databases.first_named_by(uses),
        members=tuple(members),
        source_files=len(sources),
        evidence=(
            f"{manifest or root.files[0]}: a Python project",
            *([f"{lock}: {manager}"] if lock else []),
        ),
        tooling=not members and not _is_product(tree, root, sources),
    )


def _package(tree: Tree, folder: str, manager: str, projects: set[str]) -> Package:
    pyproject = read_toml(tree, join(folder, "pyproject.toml"))
    files = [relative(path, folder) for path in tree.files(folder, (".py",), projects)]
    return Package(folder, pyproject, requirements(tree, folder, pyproject), files, manager)


def _is_product(tree: Tree, package: Package, sources: list[str]) -> bool:
    """False for a manifest that only serves a docs build, a linter or a helper script."""
    declared = "project" in package.pyproject or "poetry" in table(package.pyproject, "tool")
    if declared or tree.first(package.folder, ("setup.py", "manage.py")):
        return True
    return len(sources) > 1 or any(name in package.uses for name in ("django", "fastapi", "flask"))


def _lines(tree: Tree, package: Package) -> dict[Purpose, str]:
    django = tree.has(package.folder, "manage.py")
    return {
        "test": _test(tree, package, django),
        "lint": _lint(tree, package),
        "typecheck": _typecheck(tree, package),
        "run": package.python("manage.py runserver") if django else "",
    }


def _test(tree: Tree, package: Package, django: bool) -> str:
    tests = [path for path in package.files if _TEST_FILE.fullmatch(base_name(path))]
    configured = at(package.pyproject, "tool", "pytest") is not None or tree.has(package.folder, "pytest.ini")
    if django and not configured and "pytest-django" not in package.uses:
        return package.python("manage.py test")
    if configured or "pytest" in package.uses:
        return package.tool("pytest")
    if not tests:
        return ""
    sample = tree.text(join(package.folder, tests[0]))
    if not re.search(r"^class \w+\(.*TestCase", sample, re.MULTILINE) or "conftest.py" in map(
        base_name, package.files
    ):
        return package.tool("pytest")
    # Discovery only enters folders that are packages.
    top = parent(tests[0])
    start = f" -s {quote(top)}" if top and join(top, "__init__.py") not in package.files else ""
    pattern = " -p '*_test.py'" if tests[0].endswith("_test.py") else ""
    return package.python(f"-m unittest discover{start}{pattern}")


def _lint(tree: Tree, package: Package) -> str:
    checks = []
    if "ruff" in package.uses:
        own = tree.first(package.folder, (".ruff.toml", "ruff.toml"))
        settings = read_toml(tree, own) if own else table(package.pyproject, "tool", "ruff")
        check = "check --no-fix" if settings.get("fix") else "check"
        arguments = pipelines.arguments_of(tree, package.folder, "ruff check")
        # With --diff, Ruff passes over all that it cannot fix.
        is_whole = arguments and "--diff" not in arguments
        checks.append(package.tool("ruff", f"{check} {arguments if is_whole else '.'}"))
        arguments = pipelines.arguments_of(tree, package.folder, "ruff format")
        if "--check" in arguments.split():
            checks.append(package.tool("ruff", f"format {arguments}"))
    if "flake8" in package.uses:
        arguments = pipelines.arguments_of(tree, package.folder, "flake8")
        # Beside Ruff, its settings are often a leftover.
        if arguments or (not checks and _section(tree, package, "flake8", ".flake8", "setup.cfg", "tox.ini")):
            checks.append(package.tool("flake8", arguments))
    return chain(checks)


def _typecheck(tree: Tree, package: Package) -> str:
    """Only where mypy is told what to check: on a whole folder it mostly fails."""
    if "mypy" not in package.uses:
        return ""
    settings = (
        _section(tree, package, "mypy", "mypy.ini", ".mypy.ini")
        or table(package.pyproject, "tool", "mypy")
        or _section(tree, package, "mypy", "setup.cfg")
    )
    if settings.keys() & {"files", "packages", "modules"}:
        return package.tool("mypy")
    arguments = pipelines.arguments_of(tree, package.folder, "mypy")
    return package.tool("mypy", arguments) if arguments else ""


def _section(tree: Tree, package: Package, name: str, *files: str) -> Table:
    """From the first of these INI files that has it."""
    sections = (table(read_ini(tree, join(package.folder, file)), name) for file in files)
    return next(filter(None, sections), {})


def _compile_all(package: Package) -> str:
    """With no tests and no linter, the syntax can still be checked."""
    tops = sorted({path.partition("/")[0] for path in package.files})
    names = dict.fromkeys("./*.py" if top.endswith(".py") else quote(top) for top in tops)
    return package.python(f"-m compileall -q {' '.join(names)}") if names else ""


def _python_version(tree: Tree, packages: list[Package]) -> str:
    wanted = [tree.text(join(packages[0].folder, ".python-version"))]
    for package in packages:
        poetry = text(package.pyproject, "tool", "poetry", "dependencies", "python")
        wanted += [text(package.pyproject, "project", "requires-python"), poetry.replace("^", ">=")]
    return next(filter(None, map(version_in, wanted)), "")
