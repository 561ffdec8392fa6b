"""The tools that have no ignore file and no comment to opt out with: a list in their config has to do."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scaffolder.answers import Answers
from scaffolder.vendored import RUNTIME


class Setting(NamedTuple):
    key: str
    files: tuple[str, ...]  # the first that exists counts
    # A file, and a folder, as an entry of the list.
    file: str = "{}"
    folder: str = "{}/**"
    paths: str = "own_paths"  # which fact lists them
    # If there are any, the list goes into a new override, which switches off these parts of the tool.
    off: tuple[str, ...] = ()


class Exclusion(NamedTuple):
    key: list[str]
    entries: list[str]
    off: list[str]


_BIOME = ("biome.json", "biome.jsonc")
_CSPELL = tuple(
    f"{stem}.{suffix}"
    for stem in (".cspell", "cspell", "cSpell", "cspell.config", ".cspell.config")
    for suffix in ("json", "jsonc", "yaml", "yml")
)
_ESLINT = tuple(f"eslint.config.{suffix}" for suffix in ("js", "mjs", "cjs", "ts", "mts", "cts"))
# What we write into files of theirs, and cspell does not know.
_ODD_WORDS = ["dbhub", "pycache", "scaffolder", "sdist"]
_PYPROJECT = ("pyproject.toml",)
_PYTEST_TABLES = (
    ("pyproject.toml", "tool.pytest.ini_options"),
    ("pyproject.toml", "tool.pytest"),
    ("pytest.toml", "pytest"),
    ("pytest.ini", "pytest"),
    ("tox.ini", "pytest"),
    ("setup.cfg", "tool:pytest"),
)
PYTEST = {
    f"pytest {name} {table}": Setting(f"{table}.norecursedirs", (name,), paths="code_paths", folder="{}")
    for name, table in _PYTEST_TABLES
}
# With `ignore-vcs`, Hatch reads no .hgignore.
_HATCH = {
    f"hatch {name} {table}": Setting(f"{table}.exclude", (name,), "/{}", "/{}/", paths="new_paths")
    for name, build in (("hatch.toml", "build"), ("pyproject.toml", "tool.hatch.build"))
    for table in (build, f"{build}.targets.sdist")
}

# By the tool's name in signs.py. A second setting of a tool has a plus sign.
SETTINGS = {
    **PYTEST,
    **_HATCH,
    "biome-1": Setting("files.ignore", _BIOME),
    # Any other `includes`, or a config in .claude/, would replace or widen what their files inherit.
    "biome-2": Setting("overrides.includes", _BIOME, off=("assist", "formatter")),
    "eslint": Setting("ignores", _ESLINT),
    "dprint": Setting("excludes", ("dprint.json", "dprint.jsonc", ".dprint.json", ".dprint.jsonc")),
    "deno": Setting("exclude", ("deno.json", "deno.jsonc"), folder="{}/"),
    "taplo": Setting("exclude", (".taplo.toml", "taplo.toml")),
    "cspell": Setting("ignorePaths", _CSPELL),
    "cspell+words": Setting("ignoreWords", _CSPELL, paths="odd_words"),
    "typos": Setting("files.extend-exclude", ("typos.toml", "_typos.toml", ".typos.toml"), "/{}", "/{}/"),
    "typos-pyproject": Setting("tool.typos.files.extend-exclude", _PYPROJECT, "/{}", "/{}/"),
    "license-eye": Setting("header.paths-ignore", (".licenserc.yaml", ".licenserc.yml"), paths="new_paths"),
    "bandit-pyproject": Setting("tool.bandit.exclude_dirs", _PYPROJECT, paths="code_paths", folder="{}"),
    "vulture": Setting("tool.vulture.exclude", _PYPROJECT, paths="code_paths", folder="{}/"),
    "deptry": Setting("tool.deptry.extend_exclude", _PYPROJECT, paths="code_paths", folder="{}/"),
    "cargo": Setting("package.exclude", ("Cargo.toml",), "/{}", "/{}/", paths="new_paths"),
    "cargo-include": Setting("package.include", ("Cargo.toml",), "!/{}", "!/{}/**", paths="new_paths"),
    "check-sdist": Setting("tool.check-sdist.git-only", _PYPROJECT, "/{}", "/{}/", paths="new_paths"),
    "flit_core": Setting("tool.flit.sdist.exclude", _PYPROJECT, folder="{}/", paths="new_paths"),
    "scikit_build_core": Setting(
        "tool.scikit-build.sdist.exclude", _PYPROJECT, "/{}", "/{}/", paths="new_paths"
    ),
}
FILES = sorted({name for setting in SETTINGS.values() for name in setting.files})


def wanted(root: Path, facts: Answers) -> Iterator[tuple[str, str, Exclusion]]:
    """Each tool in use, its config file (empty if it is of no kind that we edit) and what to list."""
    facts = facts | {"code_paths": [f"{RUNTIME}/"], "odd_words": _ODD_WORDS}
    for label, setting in SETTINGS.items():
        if (tool := label.partition("+")[0]) in facts["tools"]:
            name = next((name for name in setting.files if (root / name).is_file()), "")
            entries = [
                setting.folder.format(path[:-1]) if path.endswith("/") else setting.file.format(path)
                for path in facts[setting.paths]
            ]
            yield tool, name, Exclusion(setting.key.split("."), entries, list(setting.off))
