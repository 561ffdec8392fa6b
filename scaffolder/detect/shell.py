"""Projects that are shell scripts."""

import re
from collections.abc import Iterator

from scaffolder.detect import node, pipelines
from scaffolder.detect.languages import CODE, SHELL
from scaffolder.detect.lines import chain, commands_in, quote
from scaffolder.detect.manifests import read_json, text
from scaffolder.detect.result import Component, Part
from scaffolder.detect.tree import Tree, base_name, is_aside, join, parent, within

# The dialects that shellcheck reads.
_SHEBANG = re.compile(r"#!\s*\S*/(?:env\s+(?:-\S+\s+)*)?(sh|bash|dash|ksh)(?:\s|$)")
_SOURCED = "none"  # no shebang, which ShellCheck reports as SC2148
_PROGRAM_FOLDERS = ("", "bin", "sbin", "libexec", "src")
_IN_ANY_REPOSITORY = re.compile(
    r"\..*|(readme|licen[cs]e|copying|changelog|contributing|makefile|package|claude|agents)\b.*"
    r"|.*\.[1-8]",  # a man page
    re.IGNORECASE,
)


def find(tree: Tree) -> Iterator[Part]:
    """Asked only when no manifest has decided the type."""
    programs = [join(folder, name) for folder in _PROGRAM_FOLDERS for name in tree.folders.get(folder, ())]
    candidates = tree.files("", SHELL) + [path for path in programs if _may_be_script(path)]
    dialects = {path: dialect for path in candidates if (dialect := _dialect(tree, path))}
    if _are_the_project(tree, list(dialects)):
        lint = " ".join(["shellcheck", *_options(tree, dialects), *_arguments(tree, set(dialects))])
        test = _bats(tree)
        is_bash = "bash" in dialects.values() or any(path.endswith(".bash") for path in dialects)
        yield Part(
            "",
            "shell",
            verify=chain([lint, test]),
            stack=(Component("Bash" if is_bash else "Shell"),),
            commands=commands_in("", {"lint": lint, "test": test}),
            source_files=len(dialects),
            evidence=(f"{next(iter(dialects))}: a shell script ({len(dialects)} in all)",),
        )


def _options(tree: Tree, dialects: dict[str, str]) -> list[str]:
    """Scripts that were never held to ShellCheck's advice would fail it on the first day."""
    if tree.first("", (".shellcheckrc", "shellcheckrc")) or "shellcheck" in pipelines.text_of(tree, ""):
        return []
    return ["--severity=error", *(["--exclude=SC2148"] if _SOURCED in dialects.values() else [])]


def _bats(tree: Tree) -> str:
    """Through npm or a submodule where the project brings its own Bats."""
    if "bats" in text(read_json(tree, "package.json"), "scripts", "test"):
        return chain(command.line for command in next(node.find(tree)).commands if command.purpose == "test")
    own = re.search(r"(?m)^\s*path *= *((?:.*/)?bats(?:-core)?) *$", tree.text(".gitmodules"))
    program = quote(f"{own[1]}/bin/bats") if own else "bats"
    # Below a folder of tests lie fixtures, or the tests of a vendored library.
    folders = sorted(set(map(parent, tree.files("", (".bats",)))))
    outermost = [one for one in folders if not any(within(one, other) for other in folders if other != one)]
    return f"{program} {' '.join(quote(folder or '.') for folder in outermost)}" if outermost else ""


def _may_be_script(path: str) -> bool:
    return "." not in base_name(path) and path not in ("gradlew", "mvnw", "configure")


def _dialect(tree: Tree, path: str) -> str:
    try:
        with (tree.root / path).open(encoding="utf-8-sig", errors="replace") as file:
            first = file.readline(200)
    except OSError as error:
        tree.note(path, str(error.strerror))
        return ""
    if found := _SHEBANG.match(first):
        return found[1]
    return _SOURCED if path.endswith(SHELL) and not first.startswith("#!") else ""


def _are_the_project(tree: Tree, scripts: list[str]) -> bool:
    """Whether the scripts are the project, and not helpers beside other code, pages or data."""
    own = set(scripts)
    rest = [
        path
        for path in tree.files("")
        if path not in own and not _IN_ANY_REPOSITORY.fullmatch(base_name(path))
    ]
    code = [path for path in rest if path.endswith(CODE) and not is_aside(parent(path))]
    if len(scripts) == 1:
        tests = ("test", "tests")
        is_program = parent(scripts[0]) == "bin" or any(path.endswith(".bats") for path in rest)
        return not code and (is_program or all(parent(path) in tests for path in rest))
    content = [path for path in rest if not is_aside(parent(path))]
    return len(scripts) > len(code) and 5 * len(scripts) >= len(content)


def _arguments(tree: Tree, scripts: set[str]) -> Iterator[str]:
    """A wildcard wherever it names only scripts, so that new ones are checked too."""
    for folder in sorted(set(map(parent, scripts))):
        paths = [join(folder, name) for name in tree.folders[folder] if not name.startswith(".")]
        left = {path for path in scripts if parent(path) == folder}
        is_flat = folder in _PROGRAM_FOLDERS and list(tree.below(folder)) == [folder]
        for ending in ("", *SHELL) if folder and is_flat else SHELL:
            named = {path for path in paths if path.endswith(ending)}
            if named and named <= left:
                left -= named
                yield f"{quote(folder) if folder else '.'}/*{ending}"
        yield from map(quote, sorted(left))
