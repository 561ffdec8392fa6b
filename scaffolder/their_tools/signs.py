"""Which of a project's own tools would take in the harness's files."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

import pathspec

from runtime import memory
from runtime.files import text_or_nothing
from scaffolder.detect.manifests import at, table, text, texts
from scaffolder.their_tools import exclusions, settings
from scaffolder.vendored import RUNTIME

PRE_COMMIT = ".pre-commit-config.yaml"

# Where tools are listed or run.
_LISTS = (
    *("package.json", "pyproject.toml", PRE_COMMIT, "Makefile", "[Jj]ustfile", "tox.ini", "noxfile.py"),
    ".github/workflows/*.y*ml",
)
_NODE_PACKAGES = ("package.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock")
_ON_THE_ROOT = r"""\b[^\n#]* \./?(?![^\s"'])"""
# Not the name of a hidden file, which a list of ours in their config may hold.
_WORD = r"(?<![.\]])"
_COMMENT = r"(?m)^[ \t]*#.*|[ \t]#+ .*"
_ALL_OURS = r"(?s)(version = 1\s*)?# harness:begin\n.*# harness:end\s*"
# For each tool: what such a file says of it, and its config files.
_SIGNS = {
    "prettier": (rf"{_WORD}(prettier|oxfmt)\b", (".prettier*", "prettier.config.*", ".oxfmtrc*")),
    "markdownlint": (
        rf"{_WORD}markdownlint(?!-cli2)",
        (".markdownlint.*", ".markdownlintrc", ".markdownlintignore"),
    ),
    "markdownlint-cli2": (rf"{_WORD}markdownlint-cli2", (".markdownlint-cli2.*",)),
    "editorconfig-checker": (r"editorconfig-checker|\beclint\b", (".editorconfig-checker.json", ".ecrc")),
    "pre-commit": ("", (PRE_COMMIT,)),
    "biome": ("", ("biome.json", "biome.jsonc")),
    "dprint": ("", ("dprint.json*", ".dprint.json*")),
    "deno": ("", ("deno.json", "deno.jsonc")),
    "taplo": ("", ("taplo.toml", ".taplo.toml")),
    "cspell": (r"\bcspell\b", ("[cC][sS]pell.*", ".c[sS]pell.*")),
    "reuse": (r"fsfe/reuse|\breuse lint\b", ("REUSE.toml", ".reuse/dep5")),
    "license-eye": ("", (".licenserc.y*ml",)),
    "addlicense": (r"addlicense", ()),
    "mdformat": (f"mdformat{_ON_THE_ROOT}", ()),
    "bandit": (f"bandit{_ON_THE_ROOT}", ()),
    "vulture": (rf"""vulture{_ON_THE_ROOT}|\[tool\.vulture]\n(?:\w.*\n)*paths *= *\[\s*["']\./?["']""", ()),
    "deptry": (r"deptry(?! src\b)", ()),
    "pycodestyle": (f"pycodestyle{_ON_THE_ROOT}", ()),
    "remark": (r"remark-(cli|lint|preset-)", (".remarkrc*",)),
    "remark-on-root": (r"\bremark(?: -\S+)* \./?(?![^\s\"'])", ()),
    "check-manifest": (r"check[-_]manifest", ()),
    "check-sdist": (r"check-sdist", ()),
    "setuptools-scm": (r"setuptools[-_]scm", ()),
}
# For each tool: the files that tell, and what they say.
_CONTENTS = {
    "eslint": (
        _NODE_PACKAGES,
        r"@eslint/(markdown|json)\b|eslint-plugin-(markdown|mdx|jsonc?|ya?ml|toml)\b|@antfu/eslint-config",
    ),
    "typos": (("*typos.toml", *_LISTS), r"ignore-hidden *= *false|typos\b.* --hidden"),
    "rat-maven": (("pom.xml",), r"apache-rat|<parent>\s*<groupId>org\.apache\b"),
    "rat-gradle": (("build.gradle*",), r"org\.nosphere\.apache\.rat|plugins\.(\w+\.)*rat\b"),
    "gem": (("*.gemspec",), r"(?m)^[^#\n]*git\W+ls-files\W*(-z\W*)?[`\]]"),
    "secret-scanner": ((PRE_COMMIT,), r"secret|leaks|private-key|credential|trufflehog|ggshield|talisman"),
    "toml-sorter": ((*_LISTS, "*taplo.toml"), r"pyproject-fmt|toml-?sort|reorder_(keys|arrays) *= *true"),
    # Hooks that no comment or ignore file keeps off a file.
    "restyling-hook": (
        (PRE_COMMIT,),
        r"mdformat|yamlfmt|yamlfix|pretty-format|taplo|toml-sort|typos|codespell|insert-license",
    ),
}
# A tool, and what it is known as where its config is in these files and says this.
_VARIANTS = (
    ("reuse", ("REUSE.toml",), r"(?m)^annotations *=", "reuse-inline"),
    ("reuse", (".reuse/dep5",), r"\S", "reuse-dep5"),
    ("rat-gradle", ("settings.gradle",), r"\S", "rat-groovy"),
    ("rat-gradle", ("settings.gradle.kts",), r"\S", "rat-kotlin"),
    ("typos", ("pyproject.toml",), r"\[tool\.typos", "typos-pyproject"),
    ("bandit", ("pyproject.toml",), r"\[tool\.bandit", "bandit-pyproject"),
)
_LARGEST_LOCK_FILE = 50_000_000


def in_use(root: Path) -> set[str]:
    listed = re.sub(_COMMENT, "", _text_of(root, _LISTS))
    tools = {
        tool
        for tool, (said, configs) in _SIGNS.items()
        if (said and re.search(said, listed)) or _has_config(root, configs)
    }
    tools |= {tool for tool, (files, said) in _CONTENTS.items() if re.search(said, _text_of(root, files))}
    if not any(root.glob("eslint.config.*")):
        # With an .eslintrc, ESLint passes over every name that starts with a dot.
        tools.discard("eslint")
    for tool, files, said, variant in _VARIANTS:
        if tool in tools and re.search(said, _text_of(root, files)):
            tools ^= {tool, variant}
    if "biome" in tools and (major := _biome_major(root)):
        tools ^= {"biome", "biome-1" if major == 1 else "biome-2"}
    return {*tools, *_npm(root), *_cargo(root), *_python_backend(root), *_pytest(root, listed)}


def markdown_width(root: Path) -> int:
    """Where mdformat wraps lines, or 0."""
    said = _text_of(root, (".mdformat.toml", *_LISTS))
    found = re.search(r"""(?:--wrap|^wrap)[-=,"'\s]+(\d\d+)""", said, re.MULTILINE)
    return int(found[1]) if found and ("mdformat" in said or (root / ".mdformat.toml").exists()) else 0


def _text_of(root: Path, patterns: tuple[str, ...]) -> str:
    paths = (path for pattern in patterns for path in root.glob(pattern))
    return "\n".join(text_or_nothing(path, _LARGEST_LOCK_FILE) for path in paths)


def _has_config(root: Path, patterns: tuple[str, ...]) -> bool:
    """An ignore file that we created says nothing: they may have dropped the tool since."""
    paths = (path for pattern in patterns for path in root.glob(pattern))
    return any(not re.fullmatch(_ALL_OURS, text_or_nothing(path)) for path in paths)


def _biome_major(root: Path) -> int:
    """Each version refuses the other's keys. `$schema` comes last, as upgrades often leave it behind."""
    said = _text_of(root, (*_NODE_PACKAGES, "pnpm-workspace.yaml", *_LISTS, "biome.json*"))
    found = re.search(r"(?:@biomejs/biome(?:/-/biome|@npm)?\W{1,6}|biomejs\.dev/schemas/)(\d+)\.", said)
    return int(found[1]) if found else 0


def _npm(root: Path) -> Iterator[str]:
    package = table(settings.read(root, "package.json"))
    if at(package, "engines", "vscode") and "files" not in package:
        # An extension is published whether or not its package is private.
        yield "vsce"
    if "name" not in package or package.get("private") is True:
        return
    if "files" not in package:
        yield from ["npmignore"] if (root / ".npmignore").is_file() else ["npm", "npm-root"]
        yield from ["npm"] if (root / ".npmignore").is_symlink() else []
    elif _takes_ours(texts(package, "files")):
        # `files` overrides an .npmignore in the root, but not one in a folder.
        yield "npm"


def _cargo(root: Path) -> Iterator[str]:
    manifest = settings.read(root, "Cargo.toml")
    package = {
        key: at(manifest, "workspace", "package", key) if at(value, "workspace") else value
        for key, value in table(manifest, "package").items()
    }
    if not package or package.get("publish") in (False, []):
        return
    if "include" not in package:
        yield "cargo"
    elif _takes_ours(texts(package, "include")):
        yield "cargo-include"


def _python_backend(root: Path) -> Iterator[str]:
    project = settings.read(root, "pyproject.toml")
    backend = text(project, "build-system", "build-backend").partition(".")[0]
    if backend in ("flit_core", "scikit_build_core"):
        yield backend
    if backend == "hatchling":
        yield from _hatch(root, project)


def _hatch(root: Path, project: object) -> Iterator[str]:
    own = table(settings.read(root, "hatch.toml"), "build")
    build = own or table(project, "tool", "hatch", "build")
    target = table(build, "targets", "sdist")
    sdist = build | target
    chosen = [name for key in ("include", "only-include", "packages") for name in texts(sdist, key)]
    if chosen and not _takes_ours(chosen):
        return
    place = "hatch hatch.toml build" if own else "hatch pyproject.toml tool.hatch.build"
    # An `exclude` in the target would replace the one that it inherits.
    inherits = "exclude" in build and "exclude" not in target
    yield (place if inherits else f"{place}.targets.sdist") if at(sdist, "ignore-vcs") else "hatch"


def _pytest(root: Path, listed: str) -> Iterator[str]:
    """A `norecursedirs` of their own replaces the default, which keeps doctests out of hidden folders."""
    for tool, setting in exclusions.PYTEST.items():
        if "--doctest-modules" in listed + _text_of(root, setting.files):
            skipped = at(settings.read(root, setting.files[0]), *setting.key.split("."))
            patterns = skipped.split() if isinstance(skipped, str) else texts(skipped)
            if skipped is not None and not any(fnmatchcase(".claude", pattern) for pattern in patterns):
                yield tool


def _takes_ours(patterns: list[str]) -> bool:
    """What we negate in such a list does not count, so that the answer stays the same."""
    try:
        taking = pathspec.GitIgnoreSpec.from_lines(pattern for pattern in patterns if pattern[:1] != "!")
    except (ValueError, re.error):
        # Their tool has its own idea of that pattern, and lessons must not be published.
        return True
    return "." in patterns or any(map(taking.match_file, (memory.LESSONS, f"{RUNTIME}/start.py")))
