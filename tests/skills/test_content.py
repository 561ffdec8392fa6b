"""The skills as projects get them: where they apply, what they name, and that their examples hold."""

import json
import os
import re
from functools import cache

import pytest

from runtime import catalogue
from tests.support import builds
from tests.support.project import Project
from tests.support.template import KINDS

DDD_MATERIAL = {
    "agents/ddd-reviewer.md",
    "commands/ddd-fix.md",
    "commands/ddd-review.md",
    "skills/ddd-guidelines",
}
OPTIONAL = {"dbhub.toml", "skills/jpa-persistence", "skills/db-migration", "skills/api-generator"}
COMPILER = "org.jetbrains.kotlin:kotlin-compiler:2.2.21"


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("gradle", DDD_MATERIAL | OPTIONAL - {"skills/jpa-persistence"}),
        ("maven", DDD_MATERIAL),
        ("kotlin", DDD_MATERIAL),
        ("python", set()),
        ("node", set()),
    ],
)
def test_a_project_gets_what_applies_to_it(installed, kind, expected):
    project = installed(kind)
    assert {name for name in DDD_MATERIAL | OPTIONAL if (project / ".claude" / name).exists()} == expected
    assert (project / ".claude/commands/verify.md").exists()
    assert (project / ".mcp.json").exists() == ("dbhub.toml" in expected)
    for page in (project / ".claude/skills").rglob("*.md"):
        text = page.read_text()
        assert all((page.parent / link).exists() for link in re.findall(r"]\((\S+\.md)\)", text))
        assert f"```{'java' if kind == 'kotlin' else 'kotlin'}" not in text


def test_the_guidelines_give_every_principle_and_every_rule(installed):
    text = installed("maven").read(".claude/skills/ddd-guidelines/SKILL.md")
    assert re.findall(r"(?m)^\| (\d+) \|", text) == [str(number) for number in range(1, 23)]
    assert set(re.findall(r"`([a-z]+(?:-[a-z]+)+)`", text)) == set(catalogue.rule_ids())


@pytest.fixture(scope="module")
def class_path(tmp_path_factory, base_env):
    folder = Project(tmp_path_factory.mktemp("jars"), base_env)

    @cache
    def of(boot):
        web = "webmvc" if boot.startswith("4") else "web"
        starters = [
            f"org.springframework.boot:spring-boot-starter-{name}:{boot}"
            for name in (web, "data-jpa", "validation")
        ]
        return os.pathsep.join(builds.jars(folder, *([boot] if boot == COMPILER else starters)))

    return of


def write_out_examples(project, language):
    """Each block becomes a source file. Returns the rules that each says it breaks."""
    broken = {}
    pages = sorted((project / ".claude/skills").rglob("*.md"))
    for code in re.findall(rf"(?ms)^```{language}\n(.*?)^```", "\n".join(page.read_text() for page in pages)):
        package = re.search(r"(?m)^package ([\w.`]+)", code)[1].replace("`", "")
        name = re.search(r"(?m)^(?:public |data )?(?:class|record|interface) (\w+)", code)[1]
        suffix = "kt" if language == "kotlin" else "java"
        path = f"src/main/{language}/{package.replace('.', '/')}/{name}.{suffix}"
        project.write({path: code})
        broken[path] = set("".join(re.findall(r"// Breaks:(.*)", code)).split())
    return broken


@pytest.mark.parametrize(
    ("kind", "boot"),
    [("maven", "2.7.18"), ("maven", "3.4.1"), ("maven", "4.2.0"), ("maven", ""), ("kotlin", "4.2.0")],
)
def test_the_examples_compile_and_break_only_the_rules_that_they_name(
    project, template, class_path, kind, boot
):
    language = "kotlin" if kind == "kotlin" else "java"
    # `in` is a keyword in Kotlin alone.
    answers = ["-d", "jpa=true", "-d", f"spring_boot_version={boot}", "-d", "base_package=in.acme.shop"]
    template.install_in(project.write(KINDS[kind]), *answers)

    broken = write_out_examples(project, language)

    assert {path.split("/")[-2] for path in broken} >= {"domain", "application", "infrastructure"}
    report = json.loads(project.harness("check", "--format", "json", *broken).stdout)
    found = {path: {each["rule"] for each in report["findings"] if each["path"] == path} for path in broken}
    assert found == broken
    libraries = class_path(boot or "3.4.1")
    if language == "kotlin":
        main = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"
        standard = [jar for jar in class_path(COMPILER).split(os.pathsep) if "kotlin-stdlib" in jar]
        libraries = os.pathsep.join([libraries, *standard])
        compiler = ["java", "-cp", class_path(COMPILER), main, "-no-stdlib", "-no-reflect", "-Xjsr305=strict"]
    else:
        compiler = ["javac", "-proc:none", "-Xlint:deprecation"]
    sources = [path for path in (project / "src/main").rglob("*") if path.is_file()]
    done = project.run(
        *compiler, "-Werror", "-cp", libraries, "-d", "out", *sources, env=builds.environment("gradle9")
    )
    assert done.returncode == 0, done.stdout + done.stderr
