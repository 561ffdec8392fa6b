"""The rule cases as a compiled project, on which the gate runs without a build tool."""

import re
import shutil
import subprocess

from runtime import layout
from tests.support import builds
from tests.support.project import Project

GATE = "src/test/java/com/acme/shop/architecture"
INFERRED = "src/main/java/com/acme/shop/made/domain/Inferred.java"
BYTECODE_ONLY = {
    "domain-depends-outward com.acme.shop.made.domain.Inferred com.acme.shop.made.infrastructure.Wire"
}


class Compiled(Project):
    def copy_to(self, folder):
        shutil.copytree(self.root, folder)
        return Compiled(folder, self.env)

    def java(self, program, *arguments):
        done = self.run(program, *arguments, env=builds.environment("gradle9"))
        assert done.returncode == 0, done.stdout + done.stderr

    def compile(self, sources, into="build/classes/java/main"):
        """Writes these sources, which may use the cases, and compiles them."""
        self.write(sources)
        self.java("javac", "-g", "-encoding", "UTF-8", "-cp", "build/classes/java/main", "-d", into, *sources)

    def start_gate(self, *options, env=None):
        """Starts DddArchitectureTest with none of the project's libraries on the class path."""
        launch = ["org.junit.platform.console.ConsoleLauncher", "execute", "--reports-dir", "build/reports"]
        test = ["--select-class", "com.acme.shop.architecture.DddArchitectureTest"]
        return subprocess.Popen(
            ["java", *options, "-cp", self.read("build/gate.txt"), *launch, *test],
            cwd=self.root,
            env=self.env | builds.environment("gradle9") | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def gate(self, *options, env=None):
        with self.start_gate(*options, env=env) as gate:
            output = gate.stdout.read()
        return builds.Build(gate.returncode == 0, output, *builds.reported(self / "build"))

    def entries(self):
        return {line for line in self.read(layout.BASELINE).splitlines() if not line.startswith("#")}

    def entries_of_both(self):
        (self / layout.BASELINE).unlink()
        assert self.harness("baseline").returncode == 0
        in_source = self.entries()
        (self / layout.BASELINE).unlink()
        assert self.gate("-Dharness.record=true").passed
        return in_source, {entry.removesuffix(" bytecode") for entry in self.entries()}


def reported(text, level="error|warning"):
    return set(re.findall(rf"^(\S+):\d+: (?:{level}) \[([\w-]+)]", text, re.MULTILINE))
