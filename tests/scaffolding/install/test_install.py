import json
import os
import re
import tomllib

import pytest
import yaml

from runtime import config
from scaffolder import state, vendored
from tests.support.programs import need_tool
from tests.support.project import Project
from tests.support.template import KINDS

MARKERS = "src/main/java/com/acme/shop/shared/ddd"
NAMES = (
    "AggregateInternal AggregateRoot AllowViolation DomainEvent DomainService "
    "Subdomain SubdomainType ValueObject"
)


def test_stock_copier_and_init_give_the_same_files(template, installed, tmp_path, base_env):
    project = Project(tmp_path / "shop", base_env).write(KINDS["gradle"])
    done = template.copy_into(project)
    assert done.returncode == 0, done.stderr
    assert project.snapshot() == installed("gradle").snapshot()
    assert os.access(project / ".claude/hooks/harness", os.X_OK)
    assert re.search(r"Base package +com.acme.shop\n", done.stdout)
    assert "Next: " in done.stdout


@pytest.mark.parametrize("kind", ["gradle", "python"])
def test_what_is_installed_is_what_an_update_takes_for_unedited(template, installed, project, kind):
    """Copier renders the old version again from the stored answers, and any difference counts as an edit."""
    real = installed(kind)
    stored = yaml.safe_load(real.read(".copier-answers.yml"))
    (project / "../data.yml").write_text(yaml.safe_dump({k: v for k, v in stored.items() if k[0] != "_"}))
    assert template.copy_into(project, "--data-file", "../data.yml").returncode == 0
    vendored.write(project.root, [])  # the task that follows each rendering of an update
    rendered = project.snapshot()
    assert rendered.items() <= real.snapshot().items()
    assert rendered.keys() == {*state.load(real.root).files, ".copier-answers.yml"}


def test_the_markers_are_indented_like_their_code(template, project):
    source = "package com.acme.shop;\n\npublic class Application {\n\n\tint port;\n}\n"
    project.write({**KINDS["maven"], "src/main/java/com/acme/shop/Application.java": source})
    template.install_in(project)
    assert "\n\t\tAllowViolation[] value();\n" in project.read(f"{MARKERS}/AllowViolation.java")


def test_old_java_in_a_project_of_another_language_is_old_debt(template, project):
    order = "package shop.domain;\n\nclass Order {\n    Object at = java.time.Instant.now();\n}\n"
    project.write(
        {"build.sbt": "", "src/main/scala/Main.scala": "", "src/main/java/shop/domain/Order.java": order}
    )
    assert re.search(r"Project +other", template.scaffolder(project, "init", "--defaults").stdout)
    assert "domain-clock shop.domain.Order" in project.read(".claude/harness-baseline.txt")
    assert project.run(".claude/hooks/harness", "check").returncode == 0


def test_the_text_fits_the_project(installed):
    project = installed("gradle")
    text = project.read("CLAUDE.md")
    for fact in ("Java 21", "Spring Boot 3.4.1", "Flyway", "PostgreSQL", "gradle check", "Proof by running"):
        assert fact in text
    assert "TODO" not in text
    assert len(text.splitlines()) <= 60
    loaded, problems = config.load(project.root)
    assert problems == ()
    assert loaded.project.base_package == "com.acme.shop"
    assert "Add a new one in `src/main/resources/db/migration`." in text
    assert project.run("git", "check-ignore", ".claude/harness.local.toml").returncode == 0


def test_the_commented_examples_in_the_config_are_valid(installed):
    project = installed("gradle")
    text = project.read(".claude/harness.toml")
    project.write({".claude/harness.toml": re.sub(r"(?m)^# (\[.*\]$|[\w-]+ = )", r"\1", text)})
    loaded, problems = config.load(project.root)
    assert (problems, loaded.exclude) == ((), ("legacy/",))


def test_the_java_markers_compile_and_can_be_used(installed, tmp_path):
    javac = need_tool("gradle8/bin/javac")
    project = installed("gradle")
    markers = sorted((project / MARKERS).iterdir())
    assert [path.stem for path in markers] == NAMES.split()
    imports = "package p;\nimport com.acme.shop.shared.ddd.*;\n"
    allowed = '@AllowViolation(rule = "a", reason = "b") '
    project.write(
        {
            "p/package-info.java": f"/** P. */ @Subdomain(SubdomainType.CORE) {imports}",
            "p/A.java": f"{imports}@AggregateRoot {allowed * 2} class A {{ {allowed} A() {{}} }}",
        }
    )
    lint = ("-Xlint:all", "-Xdoclint:all/public", "-Werror")
    done = project.run(javac, *lint, "-d", tmp_path / "out", *markers, "p/A.java", "p/package-info.java")
    assert done.returncode == 0, done.stderr
    assert b"RuntimeVisibleAnnotations" in (tmp_path / "out/p/A.class").read_bytes()


def test_a_kotlin_project_gets_kotlin_markers(installed):
    project = installed("kotlin")
    markers = sorted((project / "src/main/kotlin/com/acme/shop/shared/ddd").glob("*.kt"))
    assert [path.stem for path in markers] == NAMES.split()
    assert not (project / "src/main/java").exists()


def test_other_projects_get_no_java_or_ddd_material(installed):
    project = installed("python")
    assert not [name for name in project.snapshot() if name.endswith((".java", ".kt", "baseline.txt"))]
    for name in ("CLAUDE.md", "AGENTS.md", ".claude/harness.toml"):
        assert not re.search("java|domain|aggregate", project.read(name), re.IGNORECASE)
    assert "pytest" in project.read("CLAUDE.md")


def test_a_new_folder_gets_the_home_stack(template, project):
    template.install_in(project, "new/my-shop")
    assert re.search(
        r"Java 21, Spring Boot [\d.]+, Gradle, Flyway, PostgreSQL", project.read("new/my-shop/CLAUDE.md")
    )
    assert (project / "new/my-shop/src/main/java/com/example/myshop/shared/ddd/ValueObject.java").exists()


def test_the_todo_of_an_unknown_project_can_be_followed_beside_another_template(template, project):
    theirs = {".copier-answers.yml": "_src_path: ./their-template\n_commit: v1\n"}
    summary = template.install_in(project.write({"notes.txt": "x", **theirs}))
    command = re.search(r"TODO: name the command.*`(.*)`", project.read("CLAUDE.md"))[1]
    assert command in " ".join(summary.split())
    assert command in template.scaffolder(project.commit(), "doctor", "--offline").stdout

    done = project.run("sh", "-c", command.replace("...", "cat notes.txt"))

    assert done.returncode == 0, done.stderr
    assert "TODO" not in project.read("CLAUDE.md") and "\ncat notes.txt\n" in project.read("CLAUDE.md")
    assert project.harness("verify").stdout == "$ cat notes.txt\nx"
    assert project.read(".copier-answers.yml") == theirs[".copier-answers.yml"]


def test_a_second_build_is_named_as_having_no_gate(template, project):
    project.write({f"{build}/{name}": text for build in "ab" for name, text in KINDS["maven"].items()})
    said = template.install_in(project, "--dry-run")
    assert "Hooks only    b: " in said
    assert "merge   a/pom.xml" in said


def test_the_markers_compile_for_java_7(template, project, tmp_path):
    target = "<properties><maven.compiler.target>1.7</maven.compiler.target></properties></project>"
    project.write(KINDS["maven"] | {"pom.xml": KINDS["maven"]["pom.xml"].replace("</project>", target)})
    template.install_in(project)
    sources = (project / "src/main").rglob("*.java")
    done = project.run(need_tool("gradle8/bin/javac"), "--release", "7", "-d", tmp_path / "classes", *sources)
    assert done.returncode == 0, done.stderr


def test_a_part_that_the_verify_command_leaves_out_is_named(template, project):
    project.write({"go.mod": "module shop", "main.go": "", "admin/Gemfile": "", "admin/app.rb": ""})
    assert (
        "Not verified  admin (Ruby)\n"
        in template.scaffolder(project, "init", "--defaults", "--dry-run").stdout
    )


def test_text_stays_text(template, tmp_path, base_env):
    name = "샵 [1] {{ x }} 'a' $(b)"
    verify = "echo \"{{ 1 + 1 }}\" `id` \\ $(x) 😀\n```\nmake: test # 'y'"
    project = Project(tmp_path / name, base_env).write({"notes.txt": "x"})
    done = template.copy_into(project, "-d", f"verify={verify}")
    assert done.returncode == 0, done.stderr
    assert tomllib.loads(project.read(".claude/hooks/project.toml"))["project"]["verify"] == verify
    assert yaml.safe_load(project.read(".copier-answers.yml"))["verify"] == verify
    assert f"## {name}\n" in project.read("CLAUDE.md")
    assert f"\n````sh\n{verify}\n````\n" in project.read("CLAUDE.md")


def test_installing_again_changes_nothing_and_points_to_update(template, installed):
    project = installed("gradle")
    before = project.snapshot()
    for done in (template.scaffolder(project, "init"), template.copy_into(project, "--overwrite")):
        assert done.returncode == 0, done.stderr
        assert "scaffolder update" in done.stdout
        assert project.snapshot() == before


def test_dry_runs_write_nothing(template, project):
    before = project.write({**KINDS["maven"], "CLAUDE.md": "mine\n"}).snapshot()
    listing = template.scaffolder(project, "init", "--defaults", "--dry-run").stdout
    assert re.search(r"merge +CLAUDE.md\n", listing)
    assert re.search(rf"create +{MARKERS}/ValueObject.java\n", listing)
    assert template.copy_into(project, "--pretend").returncode == 0
    assert project.snapshot() == before
    assert not (project / ".claude").exists()


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, ["-d", "base_package=com.my-shop"], "'my-shop' must start with a letter"),
        ({}, ["-d", "base_package=com.acme.import"], "'import' is a Java keyword"),
        ({}, ["-d", "base_pakage=a"], "Did you mean 'base_package'?"),
        ({}, ["-d", "project_type=cobol"], "'cobol' is not in"),
        ({}, ["-d", "source_folder=../other"], "not a folder inside the project"),
        ({".claude/settings.json": '{\n"a": 1,\n}'}, [], ".claude/settings.json: invalid JSON at line 3"),
        ({".claude/hooks/harness": "#!/bin/sh\n"}, [], ".claude/hooks/harness is in the way"),
        ({".claude": "a file"}, [], ".claude is a file"),
    ],
)
def test_bad_input_is_refused_before_any_write(template, project, files, options, message):
    before = project.write({**KINDS["maven"], **files}).snapshot()
    done = template.scaffolder(project, "init", "--defaults", *options)
    assert done.returncode == 2
    assert message in done.stderr
    assert "No files were changed." in done.stderr
    assert project.snapshot() == before


def test_stock_copier_refuses_a_bad_answer_without_a_traceback(template, project):
    done = template.copy_into(project, "-d", "base_package=com.my-shop")
    assert done.returncode != 0
    assert "'my-shop' must start with a letter" in done.stderr
    assert "Traceback" not in done.stderr
    assert list(project.root.iterdir()) == []


def test_without_a_terminal_it_points_to_defaults(template, project):
    done = template.scaffolder(project, "init")
    assert (done.returncode, "--defaults" in done.stderr) == (2, True)


@pytest.mark.parametrize("launcher", [None, "if then <<<<<<< (\n"], ids=["missing", "mangled"])
def test_a_broken_launcher_locks_nobody_out_and_is_announced(installed, launcher):
    project = installed("python")
    (project / ".claude/hooks/harness").unlink()
    project.write({".claude/hooks/harness": launcher} if launcher else {})
    events = json.loads(project.read(".claude/settings.json"))["hooks"]
    assert len(events) >= 11
    for event, [group, *_] in events.items():
        if event in ("PermissionRequest", "Notification"):
            (project / ".claude/hooks/custom" / event).mkdir(parents=True)  # only drop-ins need these
        if event in ("SessionStart", "UserPromptSubmit"):
            answer = project.hook(event)
            assert "harness is off" in answer.notice
            assert "harness is off" in answer.context
        else:
            env = {"CLAUDE_PROJECT_DIR": str(project.root)}
            assert project.run("sh", "-c", group["hooks"][0]["command"], env=env).returncode == 1
