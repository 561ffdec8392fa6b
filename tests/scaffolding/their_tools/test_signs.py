import pytest

from scaffolder import their_tools
from scaffolder.their_tools import signs

HATCH = '[build-system]\nbuild-backend = "hatchling.build"\n[tool.hatch.build.targets.sdist]\n'
OLD_SCHEMA = '{"$schema": "https://biomejs.dev/schemas/1.9.4/schema.json"}'
RAT = "plugins { id 'org.nosphere.apache.rat' version '0.8.1' }"


@pytest.mark.parametrize(
    ("files", "tools"),
    [
        ({"package.json": '{"name": "a", "files": ["dist"]}'}, set()),
        ({"package.json": '{"name": "a", "files": ["**/*.md"]}'}, {"npm"}),
        ({"package.json": '{"name": "a", "ava": {"files": ["test"]}}'}, {"npm", "npm-root"}),
        ({"package.json": '{"name": "a", "private": true}', ".oxfmtrc.json": ""}, {"prettier"}),
        ({".github/workflows/lint.yml": "uses: DavidAnson/markdownlint-cli2-action"}, {"markdownlint-cli2"}),
        ({".pre-commit-config.yaml": "id: markdownlint"}, {"markdownlint", "pre-commit"}),
        ({"package.json": '{"scripts": {"lint": "eclint check"}}'}, {"editorconfig-checker"}),
        ({"biome.jsonc": OLD_SCHEMA}, {"biome-1"}),
        ({"biome.json": OLD_SCHEMA, "package.json": '{"@biomejs/biome": "^2.1.0"}'}, {"biome-2"}),
        ({"biome.json": "{}", "pnpm-lock.yaml": "'@biomejs/biome@1.9.4':"}, {"biome-1"}),
        ({"biome.json": "{}"}, {"biome"}),
        ({"Makefile": "# Makes the output prettier.\nall: # no cspell\n"}, set()),
        ({"pyproject.toml": 'exclude = [".prettierignore", ".markdownlintignore"]'}, set()),
        ({".pre-commit-config.yaml": "id: gitleaks"}, {"pre-commit", "secret-scanner"}),
        ({"package.json": '{"name": "a", "files": ["[z-a]"]}'}, {"npm"}),
        ({"REUSE.toml": "version = 1\nannotations = []\n"}, {"reuse-inline"}),
        ({"eslint.config.js": "", "yarn.lock": "eslint-plugin-yml@^1"}, {"eslint"}),
        ({"eslint.config.js": "", "yarn.lock": "eslint-plugin-jsdoc@^1"}, set()),
        ({".eslintrc": "", "yarn.lock": "eslint-plugin-yml@^1"}, set()),
        ({"Cargo.toml": "[workspace]\n"}, set()),
        ({"Cargo.toml": "workspace.package.publish = false\n[package]\npublish.workspace = true\n"}, set()),
        ({"Cargo.toml": "[package]\npublish = false\n"}, set()),
        ({"Cargo.toml": '[package]\ninclude = ["src/**"]\n'}, set()),
        ({"Cargo.toml": '[package]\ninclude = ["*.md", "!/.harness/**"]\n'}, {"cargo-include"}),
        ({"pyproject.toml": HATCH + 'include = ["/src"]'}, set()),
        ({"pyproject.toml": HATCH + 'include = ["*.py"]'}, {"hatch"}),
        ({"Makefile": "lint:\n\tbandit -r ./src\n\tvulture src\n\tmdformat docs\n"}, set()),
        ({"tox.ini": "commands =\n  bandit -r . -q\n  vulture .\n"}, {"bandit", "vulture"}),
        ({"_typos.toml": "[files]\nignore-hidden = false\n"}, {"typos"}),
        ({"Makefile": "a:\n\tpycodestyle src\n\tremark docs -o .\n"}, set()),
        (
            {"noxfile.py": 'run("check-sdist")', "Makefile": "a:\n\tpycodestyle ."},
            {"check-sdist", "pycodestyle"},
        ),
        ({"package.json": '{"engines": {"vscode": "^1"}, "files": ["out"]}'}, set()),
        ({"_typos.toml": "[default]\n"}, set()),
        ({".reuse/dep5": "Format: x\n"}, {"reuse-dep5"}),
        ({"build.gradle": RAT, "settings.gradle": "include 'a'"}, {"rat-groovy"}),
        ({"build.gradle": RAT}, {"rat-gradle"}),
        ({"a.gemspec": 'files = `git ls-files -z`.split("\\0")'}, {"gem"}),
        ({"a.gemspec": "files = `git ls-files lib`.split"}, set()),
    ],
)
def test_only_tools_that_would_take_our_files_count(project, files, tools):
    assert signs.in_use(project.write(files).root) == tools


def test_our_markdown_is_wrapped_where_mdformat_would(project):
    project.write({".pre-commit-config.yaml": '- id: mdformat\n  args: ["--wrap", "12"]\n'})
    text = "## A long heading\n\n- Run `a b c` re-run\n\n```sh\none two three four\n```"
    wrapped = their_tools.wrapped(text, signs.markdown_width(project.root))
    assert wrapped == text.replace(" `a b c` ", "\n  `a b c`\n  ")
