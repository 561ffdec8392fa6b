"""The template as users get it, and projects that have it installed.

An install takes seconds, so `installed(kind)` copies one that is made once for the whole run.
"""

import shutil
from dataclasses import dataclass

import pytest

from runtime.locks import locked
from tests.support import REPOSITORY
from tests.support.project import Project

_SHIPPED = ("copier.yml", "pyproject.toml", "hatch_build.py", ".gitattributes", ".gitignore", "README.md")

_APPLICATION = "package com.acme.shop;\n\npublic class Application {}\n"
_ORDER = "package com.acme.shop.order.domain;\n\npublic class Order {}\n"
_JAVA_SOURCES = {
    "src/main/java/com/acme/shop/Application.java": _APPLICATION,
    "src/main/java/com/acme/shop/order/domain/Order.java": _ORDER,
}

# What each kind of project holds before the install.
KINDS = {
    "gradle": {
        "settings.gradle": "rootProject.name = 'shop'\n",
        "build.gradle": (
            "plugins {\n    id 'java'\n    id 'org.springframework.boot' version '3.4.1'\n}\n\n"
            "java {\n    toolchain {\n        languageVersion = JavaLanguageVersion.of(21)\n    }\n}\n\n"
            "dependencies {\n    implementation 'org.flywaydb:flyway-core'\n"
            "    runtimeOnly 'org.postgresql:postgresql'\n}\n"
        ),
        "src/main/resources/db/migration/V1__orders.sql": "create table orders (id bigint);\n",
        **_JAVA_SOURCES,
    },
    "maven": {
        "pom.xml": (
            '<project xmlns="http://maven.apache.org/POM/4.0.0">\n  <modelVersion>4.0.0</modelVersion>\n'
            "  <groupId>com.acme</groupId>\n  <artifactId>shop</artifactId>\n  <version>1</version>\n"
            "</project>\n"
        ),
        **_JAVA_SOURCES,
    },
    "kotlin": {
        "settings.gradle.kts": 'rootProject.name = "shop"\n',
        "build.gradle.kts": 'plugins {\n    kotlin("jvm") version "2.1.0"\n}\n',
        "src/main/kotlin/com/acme/shop/Application.kt": "package com.acme.shop\n\nclass Application\n",
        "src/main/kotlin/com/acme/shop/order/domain/Order.kt": (
            "package com.acme.shop.order.domain\n\nclass Order\n"
        ),
    },
    "python": {
        "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n\n[tool.pytest.ini_options]\n',
        "shop/__init__.py": "",
        "tests/test_shop.py": "def test_import():\n    import shop\n",
    },
    "node": {
        "package.json": '{"name": "shop", "main": "index.js", "scripts": {"test": "node --test"}}\n',
        "index.js": "module.exports = {};\n",
    },
}


@dataclass
class Template(Project):
    """A git repository of the template. Write and commit in a fork of it to release a new version."""

    def fork(self, folder):
        self.git("clone", "-q", ".", str(folder))
        return Template(folder, self.env)

    def copy_into(self, project, *options):
        """Stock Copier."""
        return project.run("copier", "copy", "--trust", "--defaults", *options, self.root, ".")

    def scaffolder(self, project, *arguments, env=None, **options):
        """The `scaffolder` of this repository, run in the project."""
        env = {"PYTHONPATH": str(self.root), **(env or {})}
        return project.run("scaffolder", *arguments, env=env, **options)

    def install_in(self, project, *options, env=None):
        """An install that must succeed. Returns what it printed."""
        done = self.scaffolder(project, "init", "--defaults", *options, env=env)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


def made_once(folder, make):
    """`make(folder)` runs in the first xdist worker that needs it, and the others wait."""
    with locked(folder.with_name(f"{folder.name}.lock")):
        done = folder.with_name(f"{folder.name}.done")
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            make(folder)
            done.touch()
    return folder


@pytest.fixture(scope="session")
def template(shared_folder, base_env):
    """The working tree, uncommitted changes included, as one commit. Never change it: see `upstream`."""

    def make(folder):
        for name in ("template", "scaffolder"):
            shutil.copytree(REPOSITORY / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in _SHIPPED:
            if (REPOSITORY / name).exists():
                shutil.copy(REPOSITORY / name, folder)
        Project(folder, base_env).git("init", "-q", "-b", "main")
        Project(folder, base_env).commit("template")

    return Template(made_once(shared_folder / "template", make), base_env)


@pytest.fixture
def upstream(template, tmp_path):
    """A fork of the template for this test to change."""
    return template.fork(tmp_path / "upstream")


@pytest.fixture(scope="session")
def install_copy(template, shared_folder, base_env):
    """`install_copy(kind, folder)`: what `installed` does, for fixtures of a wider scope."""

    def copy(kind, folder, upstream=None):
        def make(original):
            project = Project(original, base_env).write(KINDS[kind]).commit("before the harness")
            template.install_in(project)
            project.commit("install the harness")

        original = made_once(shared_folder / "installed" / kind / "shop", make)
        shutil.copytree(original, folder, symlinks=True, dirs_exist_ok=True)
        project = Project(folder, dict(base_env))
        if upstream:
            answers = project.read(".copier-answers.yml").replace(str(template.root), str(upstream.root))
            project.write({".copier-answers.yml": answers}).commit("follow the fork")
        return project

    return copy


@pytest.fixture
def installed(install_copy, tmp_path):
    """`installed(kind)` is a committed project of one of KINDS. With `upstream`, its updates follow that."""
    return lambda kind="gradle", upstream=None: install_copy(kind, tmp_path / kind, upstream)
