"""Go modules and workspaces."""

import re
from collections.abc import Iterator

from scaffolder.detect import databases
from scaffolder.detect.lines import commands_in, in_folder, quote
from scaffolder.detect.manifests import version_in
from scaffolder.detect.result import Component, Part
from scaffolder.detect.tree import Tree, base_name, is_aside, join, parent, relative, within

_FRAMEWORKS = {
    "github.com/gin-gonic/gin": "Gin",
    "github.com/labstack/echo": "Echo",
    "github.com/gofiber/fiber": "Fiber",
    "github.com/go-chi/chi": "chi",
    "github.com/spf13/cobra": "Cobra",
    "google.golang.org/grpc": "gRPC",
    "gorm.io/gorm": "GORM",
}
Directives = dict[str, list[list[str]]]


def find(tree: Tree) -> Iterator[Part]:
    folders = tree.holding("go.mod", "go.work")
    claimed: set[str] = set()
    for folder in folders:
        if folder not in claimed and not is_aside(folder):
            used = [join(folder, words[0]) for words in _read(tree, join(folder, "go.work")).get("use", [])]
            modules = [place for place in used if within(place, folder) and tree.has(place, "go.mod")]
            claimed.update(modules)
            yield _part(tree, folder, modules or [folder], set(folders) - set(modules))


def _part(tree: Tree, folder: str, modules: list[str], others: set[str]) -> Part:
    manifest = tree.first(folder, ("go.work", "go.mod"))
    read = [_read(tree, join(module, "go.mod")) for module in modules]
    required = {_unversioned(words[0]): words[-1] for each in read for words in each.get("require", [])}
    # In a workspace, `./...` stops at the edge of a module.
    packages = " ".join(quote(f"./{join(relative(module, folder), '...')}") for module in modules)
    test, vet = f"go test {packages}", f"go vet {packages}"
    sources = tree.sources(folder, (".go",), others)
    programs = [relative(parent(path), folder) for path in sources if base_name(path) == "main.go"]
    run = f"go run {quote(f'./{programs[0]}'.rstrip('/'))}" if len(programs) == 1 else ""
    return Part(
        folder,
        "go",
        name=base_name(_unversioned(_value(_read(tree, join(folder, "go.mod")), "module"))),
        verify=in_folder(folder, f"{test} && {vet}"),
        stack=(
            Component("Go", version_in(_value(_read(tree, manifest), "go"))),
            *(
                Component(title, version_in(required[path]))
                for path, title in _FRAMEWORKS.items()
                if path in required
            ),
        ),
        commands=commands_in(
            folder, {"build": f"go build {packages}", "test": test, "lint": vet, "run": run}
        ),
        database=databases.first_named_by(map(base_name, required)),
        members=tuple(module for module in modules if module != folder),
        source_files=len(sources),
        evidence=(f"{manifest}: a Go {'workspace' if manifest.endswith('work') else 'module'}",),
        tooling=set(map(base_name, sources)) == {"tools.go"},
    )


def _read(tree: Tree, path: str) -> Directives:
    """The arguments of each directive, whether on its own line or in a block. Indirect ones are left out."""
    directives: Directives = {}
    block: list[str] = []
    for line in tree.text(path).splitlines():
        code, _, comment = line.partition("//")
        words = [word.strip('"`') for word in re.findall(r'"[^"]*"|`[^`]*`|[()]|[^\s()]+', code)]
        if words[-1:] == ["("]:
            block = words[:1]
        elif words == [")"]:
            block = []
        elif len(words := block + words) > 1 and comment.strip() != "indirect":
            directives.setdefault(words[0], []).append([w for w in words[1:] if w not in "()"] or [""])
    return directives


def _value(directives: Directives, name: str) -> str:
    return directives.get(name, [[""]])[0][0]


def _unversioned(module: str) -> str:
    return re.sub(r"/v\d+$", "", module)
