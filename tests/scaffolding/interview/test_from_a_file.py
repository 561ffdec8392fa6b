import json

import pytest
from markdown_it import MarkdownIt

from runtime.errors import HarnessError
from scaffolder.claude_md.text import inline_code, shell_block
from scaffolder.interview import answers_file, section
from scaffolder.interview.topics import TOPICS
from scaffolder.merge.shared import MARKDOWN
from tests.scaffolding.interview.records import records
from tests.support.client import structured

SECTION = "<!-- interview:begin -->\n\n## About this project\n\n- **Purpose:** 차\n\n<!-- interview:end -->\n"
AWKWARD = {
    "purpose": "@a.md and **@b.md** \\@c.md (@d.md) `x @e.md y` ` @f.md\n@g.md me@example.com",
    "users": "one\n<!-- interview:end -->\n<!-- harness:begin -->\n\n## two\n- **Never:** three\n```\n---",
    "deployment": "{{ name }} {% raw %} $(touch ran) \"q\" 's' C:\\apps \\1 <!-- unhidden --> <b>",
    "priority": "1. first\n2. second\n   ~~~\n> third",
    "never": "use `@Transactional` or `<!-- x -->` on List<String>",
    "success": "[x]: y",
}


@pytest.mark.parametrize("command", ["echo `date` @h.md && test \\$x\nmake check", "curl -d @h.md `x`"])
def test_answers_stay_text_for_claude_code_and_for_the_next_interview(project, from_file, client_in, command):
    answers = AWKWARD | {"test": command}
    project.write({f"{name}.md": f"IMPORTED-{name}" for name in "abcdefghz"} | {"CLAUDE.md": "@z.md\n"})

    assert from_file(answers).returncode == 0

    written = project.read("CLAUDE.md")
    assert {key: entry.answer for key, entry in section.entries(written).items()} == answers
    assert '{{ name }} {% raw %} $(touch ran) "q"' in written
    assert not (project / "ran").exists()
    loaded = json.dumps(client_in(project).session([]).requests[0]["body"])
    assert [name for name in "abcdefghz" if f"IMPORTED-{name}" in loaded] == ["z"]
    assert "unhidden" in loaded
    assert "CLAUDE.md needs no change" in from_file(answers).stdout
    assert project.read("CLAUDE.md") == written


@pytest.mark.parametrize(
    ("theirs", "added"),
    [
        pytest.param(
            b"\xef\xbb\xbf# T\r\n\tx\r\n", "\r\n" + SECTION.replace("\n", "\r\n"), id="BOM and CRLF"
        ),
        pytest.param("# 가게 é".encode("euc-kr", "ignore") + b"\xe9", "\n\n" + SECTION, id="legacy bytes"),
    ],
)
def test_their_bytes_stay(project, from_file, theirs, added):
    project.write({"CLAUDE.md": theirs})

    assert from_file({"purpose": "first"}).returncode == 0
    assert from_file({"purpose": "차"}).returncode == 0

    assert (project / "CLAUDE.md").read_bytes() == theirs + added.encode()
    assert "first" in records(project)[0]
    assert "Replaces: first" in records(project)[1]


def test_agents_md_stays_loaded_and_a_link_stays_a_link(project, from_file):
    project.write({"AGENTS.md": "Rules\n", "deep/x": ""}).commit()
    assert from_file({"purpose": "차"}).returncode == 0
    assert project.read("CLAUDE.md") == "@AGENTS.md\n\n" + SECTION

    (project / "CLAUDE.md").unlink()
    (project / "CLAUDE.md").symlink_to("AGENTS.md")
    assert from_file({"purpose": "차"}, "--yes", "deep").returncode == 0
    assert (project / "CLAUDE.md").is_symlink()
    assert project.read("AGENTS.md") == "Rules\n\n" + SECTION


def test_a_link_that_git_checked_out_as_a_file_is_followed(project, from_file):
    project.write({"AGENTS.md": "Rules\n", "CLAUDE.md": "AGENTS.md"})
    assert from_file({"purpose": "차"}).returncode == 0
    assert (project.read("CLAUDE.md"), project.read("AGENTS.md")) == ("AGENTS.md", "Rules\n\n" + SECTION)


def test_a_command_that_holds_a_marker_stays_a_command():
    command = "cat <<EOF\n<!-- harness:end -->\n```\nEOF"
    assert MARKDOWN.split(shell_block(command) + inline_code(command)) is None
    assert [token.content for token in MarkdownIt().parse(shell_block(command)) if token.content] == [
        command + "\n"
    ]


def test_a_secret_or_control_character_is_not_written(project, from_file):
    token = "ghp_" + "a1B2" * 9

    done = from_file({"deployment": f"\x1b[32mCI\0\x1b, with {token}"})

    assert "contains a GitHub token" in done.stdout
    assert "- **Deployment:** CI, with [secret]\n" in project.read("CLAUDE.md")
    assert token not in done.stdout + records(project)[0]


def test_an_update_leaves_the_section_alone(installed, upstream, from_file):
    project = installed("node", upstream)
    before = project.read("CLAUDE.md")
    assert from_file({"users": AWKWARD["users"]}, project=project).returncode == 0
    added = project.read("CLAUDE.md").removeprefix(before)
    assert "- **Test command:** `npm test`" in added
    project.commit()
    upstream.replace(
        "scaffolder/fragments/claude-md/20-principles.md.jinja", "is not proof", "proves nothing"
    )
    upstream.commit()

    done = project.run("copier", "update", "--trust")

    assert done.returncode == 0, done.stderr
    assert project.read("CLAUDE.md") == before.replace("is not proof", "proves nothing") + added


def test_without_a_terminal_the_open_questions_are_listed(project, client_in):
    project.write({"a.yml": "purpose: Tea\n"})
    verdicts = {key: {"score": 5, "reason": "[red]thin\x1b", "question": f"What {key}?"} for key in TOPICS}
    command = ["scaffolder", "interview", "--answers", "a.yml", "--dry-run"]

    done = client_in(project).run(command, [structured(**verdicts)])

    assert (done.status, len(done.requests)) == (0, 1), done.stderr
    assert "Open question (Purpose): What purpose?\nOpen question (Success): What success?\n" in done.stdout
    assert "[red]thin" in done.stdout
    assert "\x1b" not in done.stdout
    assert list(project.snapshot()) == ["a.yml"]


def test_scores_for_only_some_topics_are_no_score(project, client_in):
    project.write({"a.yml": "purpose: Tea\n"})
    partial = {"purpose": {"score": 9, "reason": "clear", "question": "Why?"}}
    command = ["scaffolder", "interview", "--answers", "a.yml", "--yes"]

    done = client_in(project).run(command, [structured(**partial)])

    assert done.status == 1
    assert "no structured answer" in done.stderr
    assert "Not scored: the model call failed." in records(project)[0]
    assert "%" not in done.stdout + records(project)[0]
    assert "Tea" in project.read("CLAUDE.md")


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, "--yes", "there is no terminal to ask on. Run it in one, or pass --answers FILE."),
        ({}, "--answers a.yml", "Pass --yes"),
        ({}, "--answers b.yml", "cannot take answers from b.yml: No such file"),
        ({"CLAUDE.md": "x".encode("utf-16")}, "--answers a.yml -y", "CLAUDE.md is not UTF-8"),
        ({"CLAUDE.md": "\n<!-- interview:begin -->\n"}, "--answers a.yml -y", "the marker at line 2"),
        ({"CLAUDE.md": "x" * 200_001}, "--answers a.yml -y", "larger than 200 KB"),
        ({"docs": "a file"}, "--answers a.yml -y", "docs is a file"),
    ],
)
def test_refusals_change_nothing(project, files, options, message):
    before = project.write({"a.yml": "purpose: Tea\n", **files}).snapshot()

    done = project.run("scaffolder", "interview", *options.split())

    assert (done.returncode, project.snapshot()) == (2, before)
    assert message in done.stderr


def test_an_answers_file_as_people_save_it(tmp_path):
    text = "purpose: 차\r\nusers: no\r\ndeployment: 1.10\r\nnever:\r\n  - a\r\n  - b\r\nsuccess:\r\n"
    expected = {"purpose": "차", "users": "no", "deployment": "1.10", "never": "a; b", "success": ""}
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / "a.yml").write_bytes(text.encode(encoding))
        assert answers_file.load(tmp_path / "a.yml") == expected


@pytest.mark.parametrize(
    ("name", "content", "answer"),
    [
        ("a.yml", "#note\nnever: 2025-01-02  # a comment", "2025-01-02"),
        ("a.yml", "never: 'bug #12' #note", "bug #12"),
        ("a.yml", "never: [C#, a!]", "C#; a!"),
        ("a.yml", "never: |\n  ! a #1\n", "! a #1\n"),
        ("a.yml", "never: null", ""),
        ("a.json", '{"never": 1.10}', "1.10"),
    ],
)
def test_an_answer_is_what_was_typed(tmp_path, name, content, answer):
    (tmp_path / name).write_text(content)
    assert answers_file.load(tmp_path / name) == {"never": answer}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yml", "purpos: x", "Did you mean 'purpose'"),
        ("a.yml", "never: a\nnever: b", "never is there twice"),
        ("a.yml", "users: x\npurpose: a: b", "invalid YAML at line 2"),
        ("a.yml", "purpose: {a: b}", "purpose must be text"),
        ("a.yml", "users: x\npriority: Close bug #12", "line 2: YAML drops all from the # on"),
        ("a.yml", "never:\n- #general", "line 2: YAML drops all from the # on"),
        ("a.yml", "test: ! grep -r x src", "drops a word that starts with !"),
        ("a.yml", "purpose: &co tea", "drops a word that starts with ! or &"),
        ("a.yml", "test: [ -f done ]", "as a list"),
        ("a.yml", 'deployment: "C:\\apps"', "Use single quotes"),
        ("a.yml", "never:\n\t- a", "line 2. Use spaces in place of the tab"),
        pytest.param("a.json", "[" * 50_000, "nested too deeply", id="nesting"),
        ("a.yml", "just words", "The keys are purpose"),
        ("a.yml", "purpose: 차", "not UTF-8"),
        ("a.json", '{"purpose": }', "invalid JSON at line 1"),
        pytest.param("a.yml", "purpose: " + "x" * 2001, "longer than 2,000", id="long answer"),
        pytest.param("a.yml", "#" * 100_001, "larger than 100 KB", id="large file"),
    ],
)
def test_a_bad_answers_file(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content.encode("euc-kr"))
    with pytest.raises(HarnessError, match=message):
        answers_file.load(tmp_path / name)
