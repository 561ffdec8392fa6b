import yaml

from scaffolder import answers
from tests.support import REPOSITORY, builds
from tests.support.terminal import CLEAR, at_terminal

DOWN = "\x1b[B"


def test_the_questions_on_a_terminal(template, project):
    dialogue = [
        ("What kind of project", "\r"),
        ("Which build tool", f"{DOWN}\r"),
        ("Which database", "\r"),
        ("read-only access", "n"),
        ("Which tool migrates", f"{DOWN}\r"),
        ("com.example.project", f"{CLEAR}com.my-shop\r"),
        ("must start with a letter", f"{CLEAR}com.shop\r"),
        ("./mvnw verify", "\r"),
        ("Keep a memo", "n"),
        ("GitHub workflows", "n"),
    ]
    command = at_terminal(["copier", "copy", "--trust", template.root, "."], dialogue)
    done = project.run(*command, env=builds.environment("maven"))
    assert done.returncode == 0, done.stdout + done.stderr
    stored = yaml.safe_load(project.read(".copier-answers.yml"))
    chosen = [stored[key] for key in ("project_type", "build_tool", "migration_tool", "base_package")]
    assert chosen == ["java", "maven", "liquibase", "com.shop"]
    assert "Maven, Liquibase, PostgreSQL" in project.read("CLAUDE.md")


def test_the_manual_has_every_answer_that_can_be_given():
    page = (REPOSITORY / "docs/install.md").read_text()
    stored = [name for name, question in answers.questions().items() if question.get("when", True)]
    assert [name for name in stored if f"`{name}`" not in page] == []
