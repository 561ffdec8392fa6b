"""How a project's own CI and task files call a tool. Some tools get their settings nowhere else."""

import re

from scaffolder.detect.tree import Tree, join

_FILES = ("Makefile", "justfile", "tox.ini", ".gitlab-ci.yml", ".travis.yml", ".pre-commit-config.yaml")
_WORKFLOWS = ".github/workflows"
_START_OF_COMMAND = r"(?:^[ \t@-]*|run: |commands *= *|(?:uv|poetry|pdm|pipenv) run |python3? -m )"
_NOT_A_CHECK = re.compile(r"--(fix|exit-zero|watch|install-types|add-noqa)")


def text_of(tree: Tree, folder: str) -> str:
    """Without comment lines."""
    workflows = sorted((tree.root / folder / _WORKFLOWS).glob("*.y*ml"))
    names = [*_FILES, *(join(_WORKFLOWS, path.name) for path in workflows)]
    return re.sub(r"(?m)^[ \t]*#.*", "", "\n".join(tree.text(join(folder, name)) for name in names))


def arguments_of(tree: Tree, folder: str, command: str) -> str:
    """Those of the first call that only checks, and is made of plain options and paths that exist."""
    call = rf"(?m){_START_OF_COMMAND}{re.escape(command)}((?: [\w./=,-]+)+)(?: \{{posargs\}})? *$"
    for found in re.finditer(call, text_of(tree, folder)):
        paths = [join(folder, word) for word in found[1].split() if not word.startswith("-")]
        if all(path in tree.folders or tree.has(path) for path in paths) and not _NOT_A_CHECK.search(
            found[1]
        ):
            return found[1].strip()
    return ""
