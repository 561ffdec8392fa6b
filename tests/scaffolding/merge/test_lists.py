import json

import pytest

from scaffolder.detect.manifests import texts
from scaffolder.merge.lists import ListEntries
from scaffolder.their_tools import settings

OURS = [".claude/hooks/runtime/**", ".claude/skills/completion-judge/**", ".harness/**"]

# Each lists "old" at the key, or has no such list.
CONFIGS = [
    ("biome.json", "files.ignore", "{}"),
    ("biome.json", "files.ignore", '{\n\t"files": { "ignoreUnknown": true }\n}\n'),
    ("biome.json", "files.ignore", '{\n  "linter": { "ignore": ["x"] },\n  "files": {}\n}\n'),
    ("biome.json", "files.ignore", '{"files":{"ignore":["old"]}}'),
    ("biome.json", "formatter.includes", '{\n  "css": {\n    "formatter": {}\n  }\n}\n'),
    ("deno.jsonc", "exclude", '// caf\udce9 [\n{\n  "exclude": [\n    "old", // "why" ]\n  ],\n}\n'),
    ("deno.json", "exclude", '{\n  "fmt": { "exclude": [] },\n  "url": "https://a/*b*/" // c\n}\n'),
    ("Cargo.toml", "package.exclude", '[package]\nname = "a"\n\n# Ours.\n[dependencies]\nb = "1"\n'),
    ("Cargo.toml", "package.exclude", "[workspace]\nexclude = []\n[package]\nexclude = ['old'] # it's\n"),
    ("Cargo.toml", "package.exclude", '[package]\nexclude = [\n    "old" # ]\n]'),
    ("Cargo.toml", "package.exclude", '[package]\nname = "a"'),
    ("pyproject.toml", "tool.flit.sdist.exclude", '[project]\nname = "a"\n'),
    ("pyproject.toml", "tool.flit.sdist.exclude", '[tool.flit]\nsdist.include = ["a"]\n[tool.b]\n'),
    ("taplo.toml", "exclude", '[[rule]]\nexclude = ["x"]\n'),
    (".licenserc.yaml", "header.paths-ignore", "header:\n  paths-ignore: # why\n\n  # A.\n  - old\n"),
    (".licenserc.yaml", "header.paths-ignore", "header: # ours\n    comment: never\n"),
    ("cspell.yaml", "ignorePaths", "ignorePaths: [old]\n"),
    ("cspell.yaml", "ignorePaths", "words:\n  - a"),
    ("eslint.config.js", "ignores", "export default antfu()\n"),
    ("eslint.config.js", "ignores", "export default antfu(\n  {\n    ignores: ['old'],\n  },\n)\n"),
    ("eslint.config.mjs", "ignores", "const all = defineConfig([\n  a,\n]);\n\nexport default all;\n"),
    (
        "eslint.config.ts",
        "ignores",
        "import ts from 'typescript-eslint'\nexport default ts.config(\n  a,\n)\n",
    ),
    ("eslint.config.cjs", "ignores", "module.exports = [\n\ta,\n];\n"),
]


def merge(name, key, text, record=None, entries=OURS, off=()):
    return ListEntries(name).merge(text, record, [json.dumps([key.split("."), entries, off])])


def listed(name, key, text):
    return texts(settings.parse(name, text.replace("'typescript-eslint'", "")), *key.split("."))


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize(("name", "key", "text"), CONFIGS)
def test_our_entries_join_theirs_follow_a_release_and_are_undone(name, key, text, saved):
    text, theirs = saved(text), ["old"] if "old" in text else []

    merged = merge(name, key, text)
    assert sorted(listed(name, key, merged.text)) == OURS + theirs
    assert "\r" not in text or merged.text.count("\r\n") == merged.text.count("\n")
    assert merge(name, key, merged.text, merged.record) == merged

    released = merge(name, key, merged.text, merged.record, [".new"])
    assert sorted(listed(name, key, released.text)) == [".new", *theirs]
    assert ListEntries(name).undo(released.text, released.record) == text


@pytest.mark.parametrize(
    ("name", "key", "text", "expected"),
    [
        (
            "a.json",
            "a.b",
            '{\n\t"c": 1\n}\n',
            '{\n\t"c": 1,\n\t"a": {\n\t\t"b": [\n\t\t\t"%s"\n\t\t]\n\t}\n}\n',
        ),
        ("a.toml", "a.b", '[a]\nb = ["c"]\n', '[a]\nb = [\n  "c",\n  "%s",\n]\n'),
        ("a.toml", "a.b", "[a]\nc = 1\n\n# D.\n[d]\n", '[a]\nc = 1\nb = [\n  "%s",\n]\n\n# D.\n[d]\n'),
        (
            "a.js",
            "ignores",
            "export default [\n  'a',\n]",
            "export default [\n  {\n    ignores: [\n      '%s',\n    ],\n  },\n  'a',\n]",
        ),
    ],
)
def test_the_layout_is_what_their_formatter_leaves_alone(name, key, text, expected):
    assert merge(name, key, text, entries=["x" * 80]).text == expected % ("x" * 80)


@pytest.mark.parametrize(
    ("name", "key", "text"),
    [
        ("biome.json", "files.ignore", '{"files": '),
        ("biome.json", "files.ignore", '{"files": {"ignore": "old"}}'),
        ("biome.json", "files.ignore", "{}".encode("utf-16").decode(errors="surrogateescape")),
        ("Cargo.toml", "package.exclude", "[package]\nexclude.workspace = true\n"),
        ("cspell.yaml", "ignorePaths", "- a\n"),
        ("cspell.yaml", "ignorePaths", "words: &all [*all]\n"),
        (
            "eslint.config.js",
            "ignores",
            "import { defineConfig } from 'x'\nexport default defineConfig(\n  {},\n)",
        ),
        ("eslint.config.js", "ignores", "export default make({\n  a: 1,\n})\n"),
        ("eslint.config.js", "ignores", "export default antfu({\n  ignores: all => all,\n})\n"),
        ("eslint.config.js", "ignores", "export default antfu({\n  ...shared,\n})\n"),
    ],
)
def test_a_config_that_cannot_be_extended_is_left_alone(name, key, text):
    assert merge(name, key, text).text == text


@pytest.mark.parametrize(("name", "key", "text"), CONFIGS)
def test_an_entry_that_they_replaced_stays_out_and_theirs_stays_in(name, key, text):
    merged = merge(name, key, text)
    theirs = sorted(["mine", *listed(name, key, text)])
    edited = merged.text.replace(OURS[1], "mine")

    released = merge(name, key, edited, merged.record, [*OURS, ".new"])

    assert sorted(listed(name, key, released.text)) == [OURS[0], OURS[2], ".new", *theirs]
    assert sorted(listed(name, key, ListEntries(name).undo(released.text, released.record))) == theirs


def test_their_key_under_a_table_that_we_added_keeps_its_table():
    merged = merge("a.toml", "tool.a.exclude", "[project]\n")
    undone = ListEntries("a.toml").undo(merged.text + "b = 1\n", merged.record)
    assert settings.parse("a.toml", undone) == {"project": {}, "tool": {"a": {"exclude": [], "b": 1}}}


@pytest.mark.parametrize("overrides", [None, [], [{"includes": ["old"], "linter": {"enabled": False}}]])
def test_an_override_of_ours_follows_theirs(overrides):
    theirs = {"extends": ["./base.json"]} | ({} if overrides is None else {"overrides": overrides})
    text = json.dumps(theirs, indent=2)
    merged = merge("biome.json", "overrides.includes", text, off=["formatter"])
    ours = {"formatter": {"enabled": False}, "includes": OURS}
    assert json.loads(merged.text) == theirs | {"overrides": [*(overrides or []), ours]}
    assert ListEntries("biome.json").undo(merged.text, merged.record) == text


def test_their_comment_on_an_entry_that_they_took_out_keeps_its_words():
    merged = merge("a.toml", "exclude", "")
    edited = merged.text.replace(f'  "{OURS[2]}",\n', "") + f"# We do want {OURS[2]} checked.\n"
    assert ListEntries("a.toml").undo(edited, merged.record).endswith(f"# We do want {OURS[2]} checked.\n")


def test_an_update_while_the_config_is_broken_does_not_give_up_our_entries():
    merged = merge("a.toml", "exclude", "")
    broken = merge("a.toml", "exclude", merged.text + "oops", merged.record, [*OURS, ".new"])
    mended = merge("a.toml", "exclude", broken.text.removesuffix("oops"), broken.record, [*OURS, ".new"])
    assert listed("a.toml", "exclude", mended.text) == [*OURS, ".new"]
