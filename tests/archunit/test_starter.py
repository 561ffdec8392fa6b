"""An empty folder becomes a project."""

import os
import shutil

import pytest

from runtime import layout
from tests.support import builds

pytestmark = pytest.mark.xdist_group("builds")


def start(template, project, tool, **answers):
    options = [part for name, value in answers.items() for part in ("-d", f"{name}={value}")]
    return template.install_in(project, *options, env=tool and builds.environment(tool))


@pytest.mark.parametrize(
    ("tool", "wrapper", "answers", "service_test"),
    [
        pytest.param("gradle9", "gradle/wrapper/gradle-wrapper.jar", {}, True, id="defaults"),
        pytest.param(
            "maven",
            "mvnw",
            {
                "project_type": "kotlin",
                "build_tool": "maven",
                "database": "mysql",
                "migration_tool": "liquibase",
            },
            True,
            id="kotlin, maven, liquibase",
        ),
        pytest.param(
            "maven",
            "mvnw",
            {"build_tool": "maven", "database": "mongodb", "spring_boot_version": "3.5.16"},
            False,
            id="boot 3, mongodb",
        ),
    ],
)
def test_it_builds_and_keeps_every_rule(template, project, tool, wrapper, answers, service_test):
    start(template, project, tool, **answers)
    project.write({layout.CONFIG: 'profile = "strict"\nseverity.event-past-tense = "block"\n'}).commit()

    run = builds.build(project, tool, "test")

    assert run.passed, run
    assert len(run.gate("passed")) == 31
    assert set(run.tests.values()) == {"passed"}
    assert any(name.startswith("OrderServiceTest") for name in run.tests) == service_test
    assert project.harness("check", "--no-baseline").returncode == 0
    assert (project / wrapper).is_file()
    assert project.git("status", "--porcelain") == ""


def test_it_is_the_teams_from_then_on(upstream, project):
    folders = project.env["PATH"].split(os.pathsep)
    project.env["PATH"] = os.pathsep.join(each for each in folders if not shutil.which("gradle", path=each))
    done = upstream.copy_into(project, "-d", "base_package=org.tea.shop")
    assert "run `gradle wrapper" in done.stdout, done.stderr
    assert "create table orders" in project.read("src/main/resources/db/migration/V1__create_orders.sql")
    for layer in ("domain", "application", "infrastructure", "presentation"):
        assert any((project / f"src/main/java/org/tea/shop/order/{layer}").iterdir())
    project.commit()
    project.git("rm", "-rq", "src/main/java/org/tea/shop/order")
    theirs = {name: content for name, content in project.commit().snapshot().items() if name[0] != "."}
    upstream.replace(
        "scaffolder/starter/files/java/main/Application.java.jinja", "args", "arguments"
    ).commit()

    done = project.run("copier", "update", "--trust", "--defaults")

    assert done.returncode == 0, done.stderr
    assert {name: content for name, content in project.snapshot().items() if name[0] != "."} == theirs


def test_a_folder_with_code_gets_no_starter(template, project):
    project.write({"src/com/acme/Main.java": "package com.acme;\n\nclass Main {}\n"})

    start(template, project, None)

    assert not [name for name in project.snapshot() if "gradle" in name or "Order" in name or "Ddd" in name]


def test_an_older_jdk_is_pointed_out(template, project):
    older = {"JAVA_HOME": str(builds.java_home("gradle8"))}

    done = template.scaffolder(project, "init", "--defaults", env=older)

    assert "The project is for Java 21, and the JDK here is 17." in done.stdout


@pytest.mark.parametrize("answer", ["base_package=", "spring_boot_version=2.7.18", "java_version=11"])
def test_a_stack_that_cannot_build_is_refused(template, project, answer):
    done = template.scaffolder(project, "init", "--defaults", "-d", answer)

    assert done.returncode == 2
    assert answer.partition("=")[0] in done.stderr
    assert project.snapshot() == {}
