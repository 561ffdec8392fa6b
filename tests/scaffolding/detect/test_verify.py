"""The verify command: only what exists, ends by itself and rewrites nothing."""

import pytest

from tests.support.programs import need

PROJECT = '[project]\nname = "shop"\n'
CRATE = '[package]\nname = "shop"\n'
BATS = {"a.sh": "", "test/a.bats": "", ".shellcheckrc": ""}
CHECKED = {"requirements.txt": "ruff\nflake8\nmypy", "src/a.py": "", "src/b.py": ""}
UNITTEST = "import unittest\nclass T(unittest.TestCase):\n    def test(self):\n        assert {}\n"


@pytest.mark.parametrize(
    ("scripts", "expected"),
    [
        ({"test": "jest", "lint": "eslint .", "dev": "vite"}, "npm run lint && npm test"),
        ({"test": 'echo "Error: no test specified" && exit 1'}, "node --check index.js"),
        ({"test": "vitest"}, "CI=true npm test"),
        ({"test": "vitest run"}, "npm test"),
        ({"test": "react-scripts test"}, "CI=true npm test"),
        ({"test": "jest --watch", "test:ci": "jest"}, "npm run test:ci"),
        ({"test": "jest --watchAll"}, "npm test -- --watchAll=false"),
        ({"test": "ng test"}, "npm test -- --watch=false"),
        ({"test": "mocha -w", "build": "tsc"}, "npm run build"),
        ({"test": "jest -w 2"}, "npm test"),
        ({"lint": "eslint . --fix"}, "npm run lint -- --no-fix"),
        ({"lint": "eslint . --fix && tsc", "test": "jest"}, "npm test"),
        ({"lint": "run-s lint:*", "lint:style": "prettier --write .", "test": "jest"}, "npm test"),
        ({"pretest": "npm run format", "format": "prettier -w .", "test": "jest"}, "node --check index.js"),
        ({"test": "npm test"}, "npm test"),
        ({"format:check": "prettier -c .", "tsc": "tsc -b"}, "npm run format:check && npm run tsc"),
        ({"prettier:ci": "prettier --write .", "test": "jest"}, "npm test"),
        ({"test": 7, "lint": None}, "node --check index.js"),
    ],
)
def test_node_scripts(detect_in, scripts, expected):
    assert detect_in({"package.json": {"scripts": scripts}, "index.js": ""}).verify == expected


def with_tests(*locks, **manifest):
    return {"package.json": {"scripts": {"test": "jest"}, **manifest}, **dict.fromkeys(locks, "")}


def workspace(a, b, **root):
    return {
        "package.json": {"workspaces": ["apps/*"], **root},
        "apps/a/package.json": {"scripts": a},
        "apps/b/package.json": {"scripts": b},
    }


CASES = {
    "pnpm": (with_tests("pnpm-lock.yaml"), "pnpm test"),
    "yarn": (with_tests("yarn.lock"), "yarn test"),
    "bun": (with_tests("bun.lock"), "bun run test"),
    "two locks": (with_tests("yarn.lock", "package-lock.json", packageManager="npm@10.0.0"), "npm test"),
    "next lint without ESLint": (
        {
            "package.json": {
                "dependencies": {"next": "14"},
                "scripts": {"lint": "next lint", "build": "next build"},
            }
        },
        "npm run build",
    ),
    "workspace": (workspace({"test": "jest"}, {}), "npm --workspaces --if-present test"),
    "workspace with a placeholder": (
        workspace({"test": "jest"}, {"test": "echo none && exit 1"}),
        "(cd apps/a && npm test)",
    ),
    "workspace whose root reaches a fixer": (
        workspace({"lint": "eslint ."}, {"lint": "biome check --write"}, scripts={"lint": "turbo run lint"}),
        "(cd apps/a && npm run lint)",
    ),
    "uv": (
        {"pyproject.toml": PROJECT + '[dependency-groups]\ndev = ["pytest", "ruff"]', "uv.lock": ""},
        "uv run pytest && uv run ruff check .",
    ),
    "uv with an extra": (
        {"pyproject.toml": PROJECT + 'optional-dependencies.test = ["pytest"]', "uv.lock": ""},
        "uv run --extra test pytest",
    ),
    "uv without pytest": (
        {"pyproject.toml": PROJECT, "uv.lock": "", "test_a.py": ""},
        "uv run --with pytest pytest",
    ),
    "poetry": (
        {"pyproject.toml": '[tool.poetry.group.dev.dependencies]\npytest = "^8"'},
        "poetry run pytest",
    ),
    "pdm": (
        {"pyproject.toml": PROJECT + '[tool.pdm.dev-dependencies]\nqa = ["pytest", "ruff"]', "pdm.lock": ""},
        "pdm run pytest && pdm run ruff check .",
    ),
    "settings in setup.cfg": (
        {**CHECKED, "requirements.txt": "flake8\nmypy", "setup.cfg": "[flake8]\nselect=E\n[mypy]\nfiles=src"},
        "python3 -m flake8 && python3 -m mypy",
    ),
    "arguments in a Makefile": (
        {**CHECKED, "Makefile": "a:\n\truff check --fix .\n\truff format --check src\n\t@uv run mypy src\n"},
        "python3 -m ruff check . && python3 -m ruff format --check src && python3 -m mypy src",
    ),
    "arguments in a workflow": (
        {
            **CHECKED,
            ".github/workflows/ci.yml": "- run: ruff check src\r\n- run: flake8 --ignore=E501,F4 .\r\n",
        },
        "python3 -m ruff check src && python3 -m flake8 --ignore=E501,F4 .",
    ),
    "ruff that only shows its fixes": (
        {**CHECKED, "Makefile": "ruff check --diff"},
        "python3 -m ruff check .",
    ),
    "lines that are no check": (
        {**CHECKED, "tox.ini": "# mypy src\n pip install mypy src\n mypy gone\n mypy $(A)\n ruff format src"},
        "python3 -m ruff check .",
    ),
    "ruff that fixes": (
        {"pyproject.toml": PROJECT + 'dependencies = ["ruff"]\n[tool.ruff]\nfix = true'},
        "python3 -m ruff check --no-fix .",
    ),
    "pytest only as a dependency's dependency": (
        {"requirements.in": "locust", "requirements.txt": "locust\npytest", "a.py": "", "b.py": ""},
        "python3 -m compileall -q ./*.py",
    ),
    "django": ({"manage.py": "", "requirements.txt": "django\n# pytest"}, "python3 manage.py test"),
    "crate": ({"Cargo.toml": CRATE}, "cargo test && cargo clippy"),
    "crate with members": (
        {"Cargo.toml": CRATE + '[workspace]\nmembers = ["crates/*"]', "crates/a/Cargo.toml": CRATE},
        "cargo test --workspace && cargo clippy --workspace",
    ),
    "go": ({"go.mod": "module shop"}, "go test ./... && go vet ./..."),
    "go workspace": (
        {"go.work": "use (\n./a\n./b\n)", "a/go.mod": "module a", "b/go.mod": "module b"},
        "go test ./a/... ./b/... && go vet ./a/... ./b/...",
    ),
    "shell": (
        {"a.sh": "", "bin/x": "#!/bin/sh\n", "bin/y": "#!/bin/zsh\n", ".shellcheckrc": ""},
        "shellcheck ./*.sh bin/x",
    ),
    "shellcheck in CI": (
        {"a.sh": "", ".github/workflows/a.yml": "- run: shellcheck a.sh"},
        "shellcheck ./*.sh",
    ),
    "shell with tests": (
        {"src/x": "#!/bin/sh\n", "test/a.bats": "", "test/fixtures/failing.bats": ""},
        "shellcheck --severity=error src/* && bats test",
    ),
    "Bats as a submodule": (
        BATS | {".gitmodules": "\tpath = test/helper/bats-assert\n\tpath = test/bats\n"},
        "shellcheck ./*.sh && test/bats/bin/bats test",
    ),
    "Bats from npm": (
        BATS | {"package.json": {"scripts": {"test": "bats test"}, "devDependencies": {"bats": "1"}}},
        "shellcheck ./*.sh && npm test",
    ),
    "maven": ({"pom.xml": "<project/>"}, "mvn verify"),
    "maven wrapper": ({"pom.xml": "<project/>", "mvnw": ""}, "./mvnw verify"),
    "the build that has the wrapper": (
        {"pom.xml": "<project/>", "build.gradle": "", "gradlew": ""},
        "./gradlew check",
    ),
    "a wrapper further up": ({"gradlew": "", "api/build.gradle": ""}, "(cd api && ../gradlew check)"),
    "other": ({"Gemfile": "", "a.rb": ""}, ""),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_verify(detect_in, files, expected):
    assert detect_in(files).verify == expected


def test_a_wrapper_without_the_executable_bit_is_given_to_bash(project, detect_in):
    project.write({"gradlew": 'echo "ran $1"'})
    assert project.run("sh", "-c", detect_in({"build.gradle": ""}).verify).stdout == "ran check\n"


ODD = "-it's $(a) [주문]"


@pytest.mark.parametrize(
    ("program", "files", "name", "good", "bad"),
    [
        (
            "npm",
            {
                f"{ODD}/package.json": {"workspaces": ["a"]},
                f"{ODD}/a/package.json": {"scripts": {"test": "node t"}},
            },
            f"{ODD}/a/t.js",
            "",
            "throw 1",
        ),
        (
            "python3",
            {f"{ODD}/pyproject.toml": PROJECT},
            f"{ODD}/tests/test_a.py",
            UNITTEST.format(True),
            UNITTEST.format(False),
        ),
        (
            "shellcheck",
            {"a.sh": "#!/bin/sh\n", ".shellcheckrc": ""},
            f"{ODD}/b.sh",
            "#!/bin/sh\n",
            "#!/bin/sh\necho $1\n",
        ),
        ("shellcheck", {"a.sh": "#!/bin/sh\n"}, "sourced.sh", "echo $1\n", "if true; then\n"),
    ],
    ids=["node", "python", "shell", "shell that was never linted"],
)
def test_it_passes_on_good_code_and_fails_on_bad(project, detect_in, program, files, name, good, bad):
    folder = need(program).rpartition("/")[0]
    env = {"PATH": f"{folder}:{project.env['PATH']}", "npm_config_update_notifier": "false"}
    verify = detect_in({**files, name: good}).verify
    passed = project.run("sh", "-c", verify, env=env)
    assert passed.returncode == 0, passed.stderr
    assert project.write({name: bad}).run("sh", "-c", verify, env=env).returncode == 1
