import pexpect
import yaml

from scaffolder import answers
from tests.support import REPOSITORY, builds

DOWN, CLEAR = "\x1b[B", "\x15"


def test_the_questions_on_a_terminal(template, project):
    arguments = ["copy", "--trust", str(template.root), "."]
    env = project.env | builds.environment("maven") | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    terminal = pexpect.spawn("copier", arguments, cwd=project.root, env=env, encoding="utf-8", timeout=120)
    terminal.setwinsize(50, 200)
    for shown, keys in [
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
    ]:
        terminal.expect_exact(shown)
        terminal.send(keys)
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 0, terminal.before
    stored = yaml.safe_load(project.read(".copier-answers.yml"))
    chosen = [stored[key] for key in ("project_type", "build_tool", "migration_tool", "base_package")]
    assert chosen == ["java", "maven", "liquibase", "com.shop"]
    assert "Maven, Liquibase, PostgreSQL" in project.read("CLAUDE.md")


def test_the_manual_has_every_answer_that_can_be_given():
    page = (REPOSITORY / "docs/install.md").read_text()
    stored = [name for name, question in answers.questions().items() if question.get("when", True)]
    assert [name for name in stored if f"`{name}`" not in page] == []
