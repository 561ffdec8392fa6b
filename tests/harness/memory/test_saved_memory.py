"""Memory files and personal settings, in the forms that people save them in."""

import json
from unicodedata import normalize

import pytest

from runtime.memory import compaction, lessons
from runtime.workspace import Workspace

LESSONS, STATUS, SLOT = ".harness/lessons.md", ".harness/status.md", ".harness/agents/lead.md"
LOCAL = ".claude/settings.local.json"
DECISIONS = "## Team Decisions\n\n- Use cents\n"
REVIEWER = {"agent_id": "a1", "agent_type": "reviewer"}


def start(project):
    return project.hook("SessionStart", source="startup")


def test_utf_16_is_named_and_never_shown_or_written_to(shop):
    texts = {
        LESSONS: "- Old\n",
        STATUS: DECISIONS,
        SLOT: "- Done\n" * 300,
        ".harness/summaries/main/1.md": "x",
    }
    files = {name: text.encode("utf-16") for name, text in texts.items()}
    shop.write(files)

    assert start(shop).notice.count("is not UTF-8") == 3
    assert "\0" not in start(shop).context
    assert "status.md is not UTF-8" in shop.before_edit(STATUS, "").notice
    assert "Only the lead" in shop.before_edit(STATUS, "", **REVIEWER).block
    for command in ("remember --confidence 1 New", "memo show", "memo fold"):
        assert "is not UTF-8" in shop.harness(*command.split()).stderr
    assert files.items() <= shop.snapshot().items()


def test_legacy_bytes_are_named_and_the_rest_is_told(shop):
    answer = start(shop.write({LESSONS: "- 시계\n- Use cents\n".encode("euc-kr")}))
    assert f"Some characters of {LESSONS} cannot be read" in answer.notice
    assert "- Use cents" in answer.context


@pytest.mark.parametrize("encoding", ["euc-kr", "utf-16"])
def test_a_lesson_in_another_encoding_is_refused(shop, encoding):
    shop.write({"note": "Pin the 시계".encode(encoding)})
    done = shop.run("sh", "-c", ".claude/hooks/harness remember --confidence 1 - < note")
    assert (done.returncode, "not UTF-8" in done.stderr, (shop / LESSONS).exists()) == (2, True, False)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("- First\r- 시계\r", id="CR"),
        pytest.param("- 2025-01-02:\xa0시계\n", id="no-break space"),
        pytest.param(normalize("NFD", "- 시계\n"), id="decomposed"),
        pytest.param("<!-- never closed\n- 시계\n", id="open comment"),
    ],
)
def test_a_lesson_is_recognised(project, text):
    project.write({LESSONS: text})
    assert not lessons.add(project / LESSONS, "시계", Workspace.open(project.root, project.env))


def test_a_note_that_quotes_our_heading_is_carried_over_whole(shop):
    shop.harness("compact", "--state", "First\n## Earlier summary\nLast")
    shop.harness("compact")
    assert "- First\n  ## Earlier summary\n  Last\n" in shop.harness("compact").stdout


def test_memo_files_that_are_links_are_guarded(shop):
    shop.write({"docs/status.md": DECISIONS, "docs/lead.md": ""})
    (shop / SLOT).parent.mkdir(parents=True)
    (shop / STATUS).symlink_to("../docs/status.md")
    (shop / SLOT).symlink_to("../../docs/lead.md")

    for name in (STATUS, "docs/status.md"):
        assert "Use cents" in shop.before_edit(name, "").block
    assert "another agent's slot" in shop.before_edit(SLOT, "x", **REVIEWER).block
    assert shop.before_edit(SLOT, "x").silent


def test_the_largest_status(shop):
    assert shop.write({STATUS: DECISIONS.ljust(200_000)}).before_shell(f"echo x > {STATUS}").block
    over = shop.write({STATUS: DECISIONS.ljust(200_001)}).before_shell(f"echo x > {STATUS}")
    assert "larger than 200 KB, so its team decisions are not protected" in over.notice


@pytest.mark.parametrize(
    "theirs",
    [
        pytest.param(
            b'\xef\xbb\xbf{\r\n\t"allow": ["caf\xe9", "\\u00e9"]\r\n}\r\n\r\n', id="BOM, CRLF, Latin-1"
        ),
        pytest.param(b'{"a":{"env":{}},"b":"\\"env\\": {"}', id="one line"),
        pytest.param(b'{\n    "env" : { "A": "1" , "B": null },\n    "model": "opus"\n}', id="own variables"),
    ],
)
def test_personal_settings_keep_their_bytes(project, theirs):
    project.write({LOCAL: theirs})

    for percent in ("60", "30"):
        project.write({".claude/harness.toml": f"memory.compact_at = {percent}"})
        compaction.synchronise(Workspace.open(project.root, project.env))
        text = (project / LOCAL).read_bytes().decode("utf-8-sig", "replace")
        assert json.loads(text)["env"][compaction.PERCENT] == percent
        assert text.count("\r\n") in (0, text.count("\n"))

    compaction.withdraw(project.root)
    assert (project / LOCAL).read_bytes() == theirs


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('{"env": {%s, "A": "1"}}', '{"env": {"A": "1"}}'),
        ('{\n  "env": {%s},\n  "model": "opus"\n}\n', '{\n  "model": "opus"\n}\n'),
    ],
)
def test_our_variables_go_from_before_what_was_added_later(project, text, left):
    project.write({LOCAL: text % f'"{compaction.OURS}": "400000"'})
    compaction.withdraw(project.root)
    assert project.read(LOCAL) == left
