"""The gate through install and update, without building."""

from runtime import layout
from scaffolder import merge, state
from tests.support.template import KINDS

GATE = "src/test/java/com/acme/shop/architecture/DddArchitectureTest.java"


def update(project, *options):
    done = project.run("copier", "update", "--trust", "--defaults", *options)
    assert done.returncode == 0, done.stdout + done.stderr
    return project.commit()


def test_a_build_that_is_left_alone_gets_the_gate_on_request(template, project):
    project.write(KINDS["gradle"] | {"gradle.lockfile": ""}).commit()

    done = template.copy_into(project)

    assert "build.gradle does not get it because gradle.lockfile would have to list" in done.stdout
    assert "testImplementation 'com.tngtech.archunit:archunit:" in done.stdout
    assert project.read("build.gradle") == KINDS["gradle"]["build.gradle"]
    assert not (project / "src/test").exists()

    update(project.commit(), "-d", "archunit=true")

    added = project.read("build.gradle").removeprefix(KINDS["gradle"]["build.gradle"]).strip()
    assert all(line.strip() in done.stdout for line in added.splitlines())
    assert "tomlj" in added
    assert (project / GATE).exists()
    assert (project / layout.SNAPSHOT).exists()

    update(project, "-d", "archunit=false")

    assert project.read("build.gradle") == KINDS["gradle"]["build.gradle"]
    assert not (project / GATE).exists()


def test_the_edit_is_recorded_and_an_update_does_not_repeat_it(installed, upstream):
    project = installed("maven", upstream)
    undone = {
        change.path: change.content for change in merge.undo(project.root, state.load(project.root).shared)
    }
    assert undone["pom.xml"].decode() == KINDS["maven"]["pom.xml"]
    theirs = project.read("pom.xml").replace("<artifactId>tomlj", "<artifactId>our-toml")
    project.write({"pom.xml": theirs}).git("rm", "-q", layout.SNAPSHOT)
    upstream.replace("template/{{ archunit_path }}/ddd/NamingRules.java.jinja", '"Request"', '"Req"').commit()

    update(project.commit())

    assert project.read("pom.xml") == theirs
    # A wider rule may find more that only bytecode shows.
    assert (project / layout.SNAPSHOT).exists()


def test_a_licence_check_gets_its_header(template, project):
    header = "/*\n * Copyright {{ Acme }} $YEAR \\o/\n */\n"
    files = {
        name: header + text if name.endswith(".java") else text for name, text in KINDS["gradle"].items()
    }
    files["build.gradle"] += "spotless { java { licenseHeaderFile 'HEADER' } }\n"

    template.install_in(project.write(files))

    sources = [content.decode() for name, content in project.snapshot().items() if name.endswith(".java")]
    assert len(sources) > 40
    assert all(text.startswith(f"{header}package ") for text in sources)
