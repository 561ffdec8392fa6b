"""Next.js, React, Node API and plain Node projects."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from runtime import git
from runtime.config.project import ProjectType
from scaffolder.detect import databases, node_scripts, workspaces
from scaffolder.detect.languages import CODE, JAVASCRIPT
from scaffolder.detect.lines import chain, commands_in, in_folder, quote
from scaffolder.detect.manifests import Table, read_json, read_yaml, table, text, texts, version_in
from scaffolder.detect.result import Component, Database, Part, Purpose
from scaffolder.detect.tree import Tree, base_name, is_aside, join, relative

_LOCKS = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
    "pnpm-workspace.yaml": "pnpm",
}
_EVERY_MEMBER = {"npm": "--workspaces --if-present", "pnpm": "--recursive"}
_DELEGATORS = {"turbo", "lerna", "nx", "-r", "--recursive", "--workspaces", "-ws", "workspaces", "--filter"}
_TYPES: dict[str, ProjectType] = {
    "next": "nextjs",
    "@nestjs/core": "node-api",
    "react": "react",
    "express": "node-api",
    "fastify": "node-api",
    "hono": "node-api",
    "koa": "node-api",
    "@hapi/hapi": "node-api",
}
_FRAMEWORKS = {
    "next": "Next.js",
    "react": "React",
    "react-native": "React Native",
    "vue": "Vue",
    "svelte": "Svelte",
    "@angular/core": "Angular",
    "@nestjs/core": "NestJS",
    "express": "Express",
    "fastify": "Fastify",
    "hono": "Hono",
    "koa": "Koa",
    "@hapi/hapi": "hapi",
}
_TOOLS = {
    "typescript": "TypeScript",
    "vite": "Vite",
    "tailwindcss": "Tailwind CSS",
    "prisma": "Prisma",
    "drizzle-orm": "Drizzle",
    "typeorm": "TypeORM",
    "vitest": "Vitest",
    "jest": "Jest",
}
_NOT_PRODUCT = re.compile(r"(^|/)(\.|gulpfile|Gruntfile)|\.(config|conf|min)\.\w+$")


class Package(NamedTuple):
    folder: str
    manifest: Table

    @property
    def scripts(self) -> dict[str, str]:
        scripts = {name: text(line) for name, line in table(self.manifest, "scripts").items()}
        # `next lint` asks questions when ESLint is not set up, and is gone from Next.js 16.
        uses = self.dependencies()
        if "next" in uses and ("eslint" not in uses or re.match(r"1[6-9]|[2-9]\d", version_in(uses["next"]))):
            return {name: line for name, line in scripts.items() if line.split()[:2] != ["next", "lint"]}
        return scripts

    def dependencies(self, *kinds: str) -> dict[str, str]:
        kinds = kinds or ("peerDependencies", "devDependencies", "dependencies")
        return {name: text(wanted) for kind in kinds for name, wanted in table(self.manifest, kind).items()}


def find(tree: Tree) -> Iterator[Part]:
    folders = tree.holding("package.json", "pnpm-workspace.yaml")
    claimed: set[str] = set()
    for folder in folders:
        if folder not in claimed and not is_aside(folder):
            root = Package(folder, read_json(tree, join(folder, "package.json")))
            pnpm = next(iter(read_yaml(tree, join(folder, "pnpm-workspace.yaml"))), {})
            patterns = texts(pnpm, "packages") + texts(root.manifest, "workspaces")
            inside = workspaces.members(
                folder, folders, patterns + texts(root.manifest, "workspaces", "packages")
            )
            claimed.update(inside)
            members = [Package(place, read_json(tree, join(place, "package.json"))) for place in inside]
            yield _part(tree, root, members, pnpm, set(folders) - set(inside))


def _part(tree: Tree, root: Package, members: list[Package], pnpm: Table, others: set[str]) -> Part:
    products = [root, *(member for member in members if not is_aside(relative(member.folder, root.folder)))]
    sources = [
        path for path in tree.sources(root.folder, JAVASCRIPT, others) if not _NOT_PRODUCT.search(path)
    ]
    kind, reason = _type(products, sources)
    manager, lock = _manager(tree, root)
    uses = {name: wanted for package in reversed(products) for name, wanted in package.dependencies().items()}
    lines: dict[Purpose, str] = {
        "lint": chain(_line(purpose, root, members, manager) for purpose in ("lint", "format")),
        "typecheck": _line("typecheck", root, members, manager),
        "test": _line("test", root, members, manager),
        "build": _line("build", root, members, manager),
    }
    checks = [lines["lint"], lines["typecheck"], lines["test"]]
    if kind in ("nextjs", "react") or not lines["test"] or ("typescript" in uses and not lines["typecheck"]):
        checks.append(lines["build"])
    start = next((name for name in ("dev", "start:dev", "start", "serve") if name in root.scripts), "")
    versions = {name: _version(name, wanted, pnpm) for name, wanted in uses.items()}
    shipped = {name for package in products for name in package.dependencies("dependencies")}
    frameworks = [name for name in _FRAMEWORKS if name in (shipped if _serves([name]) else uses)]
    node = tree.text(join(root.folder, ".nvmrc")) or text(root.manifest, "engines", "node")
    return Part(
        root.folder,
        kind,
        name=text(root.manifest, "name"),
        verify=in_folder(root.folder, chain(checks) or _syntax_check(tree, root)),
        stack=(
            *(Component(_FRAMEWORKS[name], versions[name]) for name in frameworks),
            Component("Node.js", version_in(node)),
            *(Component(title, versions[name]) for name, title in _TOOLS.items() if name in uses),
            Component(manager, version_in(text(root.manifest, "packageManager").partition(f"{manager}@")[2])),
        ),
        commands=commands_in(root.folder, {**lines, "run": start and f"{manager} run {start}"}),
        database=_database(tree, products),
        members=tuple(member.folder for member in members),
        source_files=len(sources),
        evidence=(reason, *([f"{lock}: {manager}"] if lock else [])),
        tooling=kind == "node" and not _is_product(tree, products, sources),
    )


def _type(packages: list[Package], sources: list[str]) -> tuple[ProjectType, str]:
    """A development dependency does not count: libraries test against Express, and docs use React."""
    has_jsx = any(path.endswith((".jsx", ".tsx")) for path in sources)
    for name, kind in _TYPES.items():
        for package in packages:
            needed = package.dependencies("dependencies", "peerDependencies")
            if name == "react" and not has_jsx and "react-scripts" not in needed and _serves(needed):
                continue
            if name in needed or (has_jsx and kind != "node-api" and name in package.dependencies()):
                return kind, f"{join(package.folder, 'package.json')}: depends on {name}"
    return "node", f"{join(packages[0].folder, 'package.json')}: a Node package"


def _version(name: str, wanted: str, pnpm: Table) -> str:
    if wanted.startswith("catalog:"):
        wanted = text(pnpm, "catalogs", wanted.removeprefix("catalog:"), name) or text(pnpm, "catalog", name)
    return version_in(wanted)


def _syntax_check(tree: Tree, root: Package) -> str:
    """With no script to run, the entry point can still be parsed."""
    entry = tree.first(
        root.folder, (text(root.manifest, "main"), "index.js", "server.js", "app.js", "src/index.js")
    )
    return f"node --check {quote(relative(entry, root.folder))}" if entry.endswith("js") else ""


def _serves(dependencies: Iterable[str]) -> bool:
    return any(_TYPES.get(name) == "node-api" for name in dependencies)


def _is_product(tree: Tree, packages: list[Package], sources: list[str]) -> bool:
    """False for a package.json that only brings formatters, git hooks or a CSS build."""
    root = packages[0]
    if root.manifest.keys() == {"type"}:  # only says how Node loads the folder's files
        return False
    if not sources:
        is_new = not tree.sources(root.folder, CODE) and (
            bool(root.dependencies("dependencies"))
            or not root.dependencies("devDependencies")
            or not root.scripts.keys().isdisjoint(("test", "build", "start"))
        )
        return len(packages) > 1 or is_new
    return (
        len(packages) > 1
        or not _has_neighbour(tree, root)
        or any(name in _FRAMEWORKS for name in root.dependencies())
        or any(key in root.manifest for key in ("bin", "exports", "types"))
        or tree.has(root.folder, text(root.manifest, "main") or "index.js")
        or any(path.endswith(".ts") and base_name(path) != "env.d.ts" for path in sources)
    )


def _has_neighbour(tree: Tree, package: Package) -> bool:
    """Whether the folder has more code in other languages than in JavaScript."""
    code = tree.files(package.folder, CODE)
    return 2 * sum(path.endswith(JAVASCRIPT) and not _NOT_PRODUCT.search(path) for path in code) < len(code)


def _manager(tree: Tree, root: Package) -> tuple[str, str]:
    """The package manager, and the file that shows it."""
    declared = text(root.manifest, "packageManager").partition("@")[0]
    locks = [lock for lock in _LOCKS if tree.has(root.folder, lock)]
    if lock := min(locks, key=lambda lock: _LOCKS[lock] != declared, default=""):
        return _LOCKS[lock], join(root.folder, lock)
    if declared in _LOCKS.values():
        return declared, join(root.folder, "package.json")
    # The project may be one package of a workspace further up in its repository.
    top = git.top_level(tree.root) or tree.root
    above = (folder for folder in tree.root.parents if folder.is_relative_to(top))
    lock = next((lock for folder in above for lock in _LOCKS if (folder / lock).is_file()), "")
    return (_LOCKS[lock], f"{lock} further up") if lock else ("npm", "")


def _line(purpose: str, root: Package, members: list[Package], manager: str) -> str:
    """The root's script, or else those of the members."""
    if call := node_scripts.choose(purpose, root.scripts):
        words = {
            word for words in node_scripts.commands_run_by(call.script, root.scripts, set()) for word in words
        }
        reached = [] if _DELEGATORS.isdisjoint(words) else [m for m in members if call.script in m.scripts]
        theirs = [node_scripts.call_of(call.script, member.scripts) for member in reached]
        if all(their and not their.argument for their in theirs):
            needs_ci = any(their and their.needs_ci for their in [call, *theirs])
            return call._replace(needs_ci=needs_ci).line(manager)
    calls = {m.folder: call for m in members if (call := node_scripts.choose(purpose, m.scripts))}
    if len(set(calls.values())) == 1 and manager in _EVERY_MEMBER:
        (call,) = set(calls.values())
        if all(member.folder in calls for member in members if call.script in member.scripts):
            return call.line(manager, _EVERY_MEMBER[manager])
    return chain(in_folder(relative(place, root.folder), call.line(manager)) for place, call in calls.items())


def _database(tree: Tree, packages: list[Package]) -> Database:
    names = [name for package in packages for name in package.dependencies("dependencies")]
    for package in packages:
        schema = tree.text(join(package.folder, "prisma/schema.prisma"))
        names += re.findall(r'^\s*provider\s*=\s*"(\w+)"', schema, re.MULTILINE)
    return databases.first_named_by(names)
