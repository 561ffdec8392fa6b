"""Real Gradle and Maven builds, on the JDKs in .tools/ and with their caches kept there.

A tool is "gradle8" (with Java 17), "gradle9" (21) or "maven" (25).
"""

import os
import sys
import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass
from pathlib import Path

from tests.support import TOOLS
from tests.support.programs import unavailable

_CACHE = TOOLS / "cache"
_SYSTEM_TRUST = Path("/etc/ssl/certs/java/cacerts")
# These JVMs live for seconds, so the optimising compiler and a concurrent collector only cost time.
# The first flag also shrinks the code cache, which the Kotlin compiler can then exhaust.
_QUICK = ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m", "-XX:+UseSerialGC"]


def java_home(tool):
    home = TOOLS / tool / "lib/jvm"
    return home if home.is_dir() else unavailable(f"{tool} is not installed: run scripts/install-tools")


def environment(tool):
    """What lets a process run `tool`, without touching the caches in the real home."""
    home = java_home(tool)
    programs = [Path(sys.executable).parent, home / "bin", TOOLS / tool / "bin"]
    # Conda's JDKs do not know the certificates that this machine trusts.
    trust = [f"-Djavax.net.ssl.trustStore={_SYSTEM_TRUST}"] if _SYSTEM_TRUST.exists() else []
    return {
        "JAVA_HOME": str(home),
        "PATH": os.pathsep.join([*map(str, programs), os.environ["PATH"]]),
        "JAVA_TOOL_OPTIONS": " ".join([*_QUICK, *trust]),
        "GRADLE_USER_HOME": str(_CACHE / "gradle"),
        "MAVEN_OPTS": f"-Dmaven.repo.local={_CACHE / 'm2'} -Dkotlin.compiler.daemon=false",
    }


@dataclass
class Build:
    passed: bool
    output: str
    tests: dict  # by "Class.name": passed, failed or skipped
    failures: str

    def __repr__(self):
        return self.output[-6000:] + self.failures[:3000]

    def gate(self, outcome):
        names = (name for name, result in self.tests.items() if result == outcome)
        return sorted(name.partition(".")[2] for name in names if name.startswith("DddArchitectureTest."))


def build(project, tool, *arguments, cwd=None):
    """Runs `tool` to its end, leaving no daemon."""
    if tool == "maven":
        command = ["mvn", "--batch-mode", "--no-transfer-progress"]
    else:
        command = [
            "gradle",
            "--no-daemon",
            "--console=plain",
            "-Pkotlin.compiler.execution.strategy=in-process",
        ]
    for report in project.root.rglob("surefire-reports/TEST-*.xml"):
        report.unlink()
    done = project.run(*command, *arguments, env=environment(tool), cwd=cwd, timeout=900)
    return Build(done.returncode == 0, done.stdout + done.stderr, *reported(project.root))


def reported(folder):
    """The results in the JUnit reports under `folder`, and the messages of the failures."""
    tests, failures = {}, []
    for report in folder.rglob("TEST-*.xml"):
        for case in ElementTree.parse(report).iter("testcase"):
            failure = next((each for each in case if each.tag in ("failure", "error")), None)
            skipped = case.find("skipped") is not None
            name = f"{case.get('classname').rpartition('.')[2]}.{case.get('name').removesuffix('()')}"
            tests[name] = "failed" if failure is not None else "skipped" if skipped else "passed"
            failures += [failure.get("message") or failure.text] if failure is not None else []
    return tests, "\n".join(failures)


def jars(project, *coordinates):
    """The class path of these libraries (`group:name:version`) and of all that they need."""
    tags = ("groupId", "artifactId", "version")
    declared = "".join(
        "<dependency>{}</dependency>".format(
            "".join(f"<{tag}>{part}</{tag}>" for tag, part in zip(tags, each.split(":"), strict=True))
        )
        for each in coordinates
    )
    declared = f"<dependencies>{declared}</dependencies>"
    identity = "<modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>t</artifactId>"
    project.write({"jars.xml": f"<project>{identity}<version>1</version>{declared}</project>"})
    goal = "org.apache.maven.plugins:maven-dependency-plugin:3.7.0:build-classpath"
    done = build(project, "maven", "--file", "jars.xml", goal, "-Dmdep.outputFile=jars.txt")
    assert done.passed, done
    return project.read("jars.txt").split(os.pathsep)
