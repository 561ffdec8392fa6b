"""A build that enforces google-java-format finds nothing to change in the gate."""

import os

import pytest
from jinja2 import Template

from tests.support import REPOSITORY, builds

pytestmark = pytest.mark.xdist_group("builds")

SOURCES = REPOSITORY / "template/{{ archunit_path }}"
# The formatter reads Java with the compiler's internals.
EXPORTS = [
    f"--add-exports=jdk.compiler/com.sun.tools.javac.{name}=ALL-UNNAMED"
    for name in ("api", "code", "file", "parser", "tree", "util")
]


def rendered(source, runner="jupiter", base="com.acme"):
    text = Template(source.read_text(), keep_trailing_newline=True).render(
        archunit_runner=runner, archunit_package=f"{base}.architecture", java_preamble="/* Ours. */\n"
    )
    return {f"{runner}/{base}/{source.stem}": text}


# The two wrap a long lambda differently.
@pytest.mark.parametrize("version", ["1.37.0", "2.0.0"])
def test_the_sources_are_formatted(project, version):
    files = {}
    for source in (SOURCES / "ddd").iterdir():
        files |= rendered(source)
    for runner in ("jupiter", "junit4", "testng"):
        # The base package decides the order of the imports.
        for base in ("com.acme", "org.springframework.samples", "pl.acme"):
            files |= rendered(SOURCES / "DddArchitectureTest.java.jinja", runner, base)
    project.write({**files, "Untidy.java": "class Untidy { int a; }\n"})
    jars = os.pathsep.join(builds.jars(project, f"com.google.googlejavaformat:google-java-format:{version}"))

    formatter = ["java", *EXPORTS, "-cp", jars, "com.google.googlejavaformat.java.Main", "--dry-run"]
    done = project.run(*formatter, "Untidy.java", *files, env=builds.environment("gradle9"))

    assert (done.returncode, done.stdout.split()) == (0, ["Untidy.java"]), done.stderr
