import os
import shutil
from pathlib import Path

import pytest

from scaffolder.archunit.needs import ARCHUNIT, TOMLJ
from tests.archunit.shop import GATE, Compiled
from tests.support import CASES, builds
from tests.support.project import Project

LIBRARIES = """
    org.springframework.data:spring-data-jpa:3.5.4 org.springframework:spring-jdbc:6.2.11
    org.springframework:spring-web:6.2.11 jakarta.persistence:jakarta.persistence-api:3.1.0
    javax.persistence:javax.persistence-api:2.2 jakarta.inject:jakarta.inject-api:2.0.1
    jakarta.transaction:jakarta.transaction-api:2.0.1 jakarta.xml.bind:jakarta.xml.bind-api:4.0.2
    org.jmolecules:jmolecules-ddd:1.10.0 org.projectlombok:lombok:1.18.48 org.mapstruct:mapstruct:1.6.3
    org.mapstruct:mapstruct-processor:1.6.3 org.jetbrains.kotlin:kotlin-compiler:2.2.21
""".split()  # noqa: SIM905
CONSOLE = "org.junit.platform:junit-platform-console-standalone:1.14.5"


@pytest.fixture(scope="session")
def compiled(template, base_env, tmp_path_factory):
    scratch = Project(tmp_path_factory.mktemp("jars"), base_env)
    used = os.pathsep.join(builds.jars(scratch, *LIBRARIES))
    gate_jars = builds.jars(scratch, str(ARCHUNIT), str(TOMLJ), CONSOLE)

    project = Compiled(tmp_path_factory.mktemp("shop"), dict(base_env))
    for cases in (CASES / "rules", Path(__file__).with_name("cases")):
        shutil.copytree(cases / "src/main", project / "src/main", dirs_exist_ok=True)
    shutil.rmtree(project / "src/main/java/com/acme/shop/shared/ddd")
    for path in project.root.rglob("*.java"):
        path.write_bytes(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))  # which javac refuses
    project.write({"build.gradle": "plugins { id 'java' }\n"}).commit()
    done = template.scaffolder(project, "init", "--defaults")
    assert done.returncode == 0, done.stderr

    java, kotlin = (f"build/classes/{language}/main" for language in ("java", "kotlin"))
    options = ["-g", "-proc:full", "-encoding", "UTF-8", "-s", "build/generated", "-d", java]
    project.java("javac", "-cp", used, *options, *(project / "src/main").rglob("*.java"))
    options = ["-no-stdlib", "-cp", os.pathsep.join([used, java]), "-jvm-target", "21", "-d", kotlin]
    project.java(
        "java", "-cp", used, "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", *options, "src/main/kotlin"
    )
    gate_path = os.pathsep.join([*gate_jars, "build/gate"])
    options = ["-Xlint:all,-options,-path", "-Werror", "--release", "8", "-d", "build/gate"]
    project.java("javac", "-cp", gate_path, *options, *(project / GATE).rglob("*.java"))
    return project.write({"build/gate.txt": gate_path})


@pytest.fixture
def shop(compiled, tmp_path):
    return compiled.copy_to(tmp_path / "shop [1] 가게")
