"""Which type a repository gets."""

import pytest

TOOLING = {
    "package.json": {"devDependencies": {"prettier": "3", "husky": "9"}, "scripts": {"lint": "prettier -c ."}}
}
REACT = {"dependencies": {"react": "^18.2.0"}, "scripts": {"build": "vite build"}}
FRONTEND = {"frontend/package.json": REACT, **{f"frontend/src/Page{n}.tsx": "" for n in range(8)}}
GO = {"go.mod": "module example.com/shop\n", "main.go": ""}
BASH = "#!/usr/bin/env bash\n"


def node(*names, kind="dependencies"):
    return {"package.json": {kind: dict.fromkeys(names, "1")}, "index.js": ""}


CASES = {
    "next": (node("next", "react"), "nextjs"),
    "react": (node("react"), "react"),
    **{name: (node(name), "node-api") for name in ("express", "fastify", "hono", "@nestjs/core")},
    "an API that renders mail with React": (node("express", "react"), "node-api"),
    "a library tested against Express": (node("express", kind="devDependencies"), "node"),
    "similar names": (node("next-tick", "preact", "express-like"), "node"),
    "words in a description": ({"package.json": {"description": "next", "keywords": ["react"]}}, "node"),
    "pyproject": ({"pyproject.toml": '[project]\nname = "shop"'}, "python"),
    "requirements": ({"requirements.txt": "requests"}, "python"),
    "python without a manifest": ({"a.py": "", "b.py": ""}, "python"),
    "rust": ({"Cargo.toml": '[package]\nname = "shop"'}, "rust"),
    "go": (GO, "go"),
    "scripts": ({"install.sh": "", "lib/log.sh": ""}, "shell"),
    "one script and nothing else": ({"backup.sh": "", "README.md": ""}, "shell"),
    "one script and notes for agents": ({"backup.sh": "", "CLAUDE.md": "", "AGENTS.md": ""}, "shell"),
    "one script and its man page": ({"z.sh": "", "z.1": ""}, "shell"),
    "a shebang in src": ({"src/tool": BASH, "test/tool.bats": "", "DEPENDENCIES": ""}, "shell"),
    "a helper among a book's pages": ({"src/build.sh": "", "src/a.md": "", "book.toml": ""}, "other"),
    "a shebang in bin": ({"bin/tool": BASH, "docs/usage.md": ""}, "shell"),
    "another shebang in bin": ({"bin/tool": "#!/usr/bin/env ruby\n"}, "other"),
    "maven": ({"pom.xml": "<project/>"}, "java"),
    "java with the Kotlin DSL": ({"build.gradle.kts": "", "src/main/java/A.java": ""}, "java"),
    "kotlin": ({"build.gradle": "", "src/main/kotlin/A.kt": ""}, "kotlin"),
    "java with Kotlin tests": (
        {
            "build.gradle": "",
            "src/main/java/A.java": "",
            "src/test/kotlin/A.kt": "",
            "src/test/kotlin/B.kt": "",
        },
        "java",
    ),
    "java without a build": ({"src/shop/A.java": "package shop;"}, "java"),
    "tooling beside go": (GO | TOOLING | {"commitlint.config.js": ""}, "go"),
    "tooling beside django": (
        TOOLING | {"manage.py": "", "shop/views.py": "", "static/app.js": ""},
        "python",
    ),
    "tooling beside scripts": (TOOLING | {"a.sh": "", "b.sh": ""}, "shell"),
    "tooling beside pages": (TOOLING | {"guide.md": ""}, "other"),
    "tooling beside ruby": (
        TOOLING | {"Gemfile": "", "app/a.rb": "", "app/b.rb": "", "app/a.js": ""},
        "other",
    ),
    "python tooling beside node": (
        node("hono") | {"pyproject.toml": "[tool.ruff]", "release.py": ""},
        "node-api",
    ),
    "a helper beside pages": ({"docs/a.md": "", "docs/b.md": "", "scripts/deploy.sh": ""}, "other"),
    "a python helper beside pages": ({"docs/a.md": "", "scripts/index.py": ""}, "other"),
    "helpers beside terraform": (
        {"a.tf": "", "b.tf": "", "c.tf": "", "plan.sh": "", "apply.sh": ""},
        "other",
    ),
    "a back end at the root": (GO | FRONTEND, "go"),
    "a back end in a folder": ({"api/requirements.txt": "flask", "api/app.py": ""} | FRONTEND, "python"),
    "a JVM back end in a folder": ({"backend/pom.xml": "<project/>"} | FRONTEND | TOOLING, "java"),
    "Spring Initializr's folder": ({"demo/pom.xml": "<project/>"}, "java"),
    "an example in another language": (
        GO | {"examples/j/pom.xml": "", "examples/j/src/main/java/A.java": ""},
        "go",
    ),
    "react native": (
        node("react", "react-native") | {"android/build.gradle": "", "android/src/main/java/Main.kt": ""},
        "react",
    ),
    "dependencies and output": (
        {
            "notes.txt": "",
            "node_modules/x/package.json": REACT,
            "vendor/x/go.mod": "",
            "target/x/pom.xml": "",
            "env/pyvenv.cfg": "",
            "env/lib/setup.py": "",
        },
        "other",
    ),
}


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_type(detect_in, files, expected):
    found = detect_in(files)
    assert (found.type, found.empty) == (expected, False)
    assert found.evidence


@pytest.mark.parametrize("names", [[], [".git/HEAD"], ["README.md", "LICENSE", ".gitignore"]])
def test_a_new_repository_is_empty(detect_in, names):
    found = detect_in(dict.fromkeys(names, ""))
    assert (found.type, found.empty, found.verify, found.name) == ("other", True, "", "project")


def test_a_monorepo_lists_its_parts_and_checks_them_all(detect_in):
    found = detect_in({"back end/gradlew": "", "back end/build.gradle": "", **FRONTEND, **TOOLING})
    assert [(part.folder, part.type) for part in found.parts] == [("back end", "java"), ("frontend", "react")]
    assert found.verify == "(cd 'back end' && ./gradlew check) && (cd frontend && npm run build)"
    assert (found.jvm.folder, found.jvm.wrapper) == ("back end", "back end/gradlew")


def test_the_tests_of_every_part_are_the_first_commands(detect_in):
    found = detect_in(GO | {"engine/Cargo.toml": "", "engine/src/lib.rs": ""})
    lines = ["go test ./...", "(cd engine && cargo test)", "go run ."]
    assert [command.line for command in found.commands[:3]] == lines


def test_folders_that_git_ignores_are_left_out(project, detect_in):
    project.write({".gitignore": "scratch/\n"}).commit()
    assert [part.type for part in detect_in(GO | {"scratch/pom.xml": "<project/>"}).parts] == ["go"]


@pytest.mark.parametrize(
    ("files", "stack"),
    [
        (
            {
                "package.json": {"dependencies": {"next": "^15.1.0", "pg": "8"}},
                ".nvmrc": "v22\n",
                "yarn.lock": "",
            },
            "Next.js 15.1.0, Node.js 22, yarn, PostgreSQL",
        ),
        (
            {"pyproject.toml": '[project]\nrequires-python=">=3.12"\ndependencies=["Django==5.1","PyMySQL"]'},
            "Python 3.12+, Django 5.1, MySQL",
        ),
        (
            {
                "go.mod": "module x\ngo 1.23\nrequire (\n github.com/labstack/echo/v4 v4.12.0\n"
                " // github.com/gin-gonic/gin v1.0.0\n github.com/lib/pq v1.0.0 // indirect\n)"
            },
            "Go 1.23, Echo 4.12.0",
        ),
        (
            {"Cargo.toml": '[dependencies]\nh2 = "0.4"\nsqlx = { version = "0.8", features = ["sqlite"] }'},
            "Rust, SQLx 0.8, SQLite",
        ),
        (GO | {"compose.yaml": "services:\n  db:\n    image: bitnami/mariadb:11\n# postgres"}, "Go, MariaDB"),
    ],
)
def test_stack(detect_in, files, stack):
    assert ", ".join(map(str, detect_in(files).stack)) == stack
