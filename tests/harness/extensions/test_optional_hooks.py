import json
import stat

import pytest

from tests.support.client import write
from tests.support.programs import need_tool

CONFIG, LOCAL_CONFIG = ".claude/harness.toml", ".claude/harness.local.toml"
FORMAT = "[hooks]\nformat = true\n"
LOG = ".harness/logs/commands.log"
RUFF = {"pyproject.toml": '[tool.ruff]\nexclude = ["vendor"]\n'}


@pytest.fixture
def hooked(project):
    return project.add_hooks(type="other").write({CONFIG: FORMAT})


def test_all_are_off_by_default(project):
    project.add_hooks(type="python").write(RUFF)
    assert project.after_edit("a.py", "x=1\n").silent
    assert project.before_shell("ls").silent
    assert project.read("a.py") == "x=1\n"
    assert not (project / ".harness").exists()


def test_the_formatter_touches_only_the_edited_file_and_obeys_its_own_settings(hooked):
    hooked.write({**RUFF, "other.py": "x=1\n"})
    assert "Ruff reformatted my app/[한].py" in hooked.after_edit("my app/[한].py", "x=1\n").context
    assert hooked.after_edit("vendor/a.py", "x=1\n").silent
    assert hooked.after_edit(".claude/mine.py", "x=1\n").silent
    formatted = [name for name, content in hooked.snapshot().items() if content == b"x = 1\n"]
    assert formatted == ["my app/[한].py"]
    assert not (hooked / ".ruff_cache").exists()


def test_a_formatter_that_the_project_does_not_use_is_not_run(hooked):
    assert hooked.after_edit("a.py", "x=1\n").silent
    assert hooked.read("a.py") == "x=1\n"


def test_prettier_is_the_copy_in_the_nearest_package_or_none(hooked):
    programs = need_tool("dbhub/node_modules/.bin/prettier").parents[1]
    hooked.write({"web/.prettierrc": '{"semi": false}', "web/.prettierignore": "gen\n"})
    assert "Prettier is not installed" in hooked.after_edit("web/src/[id].ts", "let  a=1;").notice
    (hooked / "web/node_modules").symlink_to(programs)
    hooked.after_edit("web/src/[id].ts", "let  a=1;")
    assert hooked.read("web/src/[id].ts") == "let a = 1\n"
    assert hooked.after_edit("web/gen/a.ts", "let  a=1;").silent


@pytest.mark.parametrize(
    ("script", "content", "cause"),
    [
        (': > "$1"; echo "line 3: unexpected" >&2; exit 1', b"mine\n", "line 3: unexpected"),
        (': > "$1"; sleep 30', b"mine\r\n", "stopped after 1 seconds"),
        (': > "$1"', b"caf\xe9\n", "not UTF-8"),
    ],
)
def test_a_formatter_that_fails_loses_nothing(hooked, script, content, cause):
    hooked.write(
        {"fmt": script, CONFIG: FORMAT + '[format]\nseconds = 1\ncommands = { "*.txt" = "sh fmt" }\n'}
    )
    assert cause in hooked.after_edit("a.txt", content).notice
    assert (hooked / "a.txt").read_bytes() == content


def test_the_rules_see_the_formatted_file_and_the_client_edits_on(installed, client_in):
    project = installed("python")
    rule = '[[custom_rules]]\nid = "no-print"\nmessage = "Log."\nlanguage = "python"\npattern = "print($A)"\n'
    project.write({"ruff.toml": "", CONFIG: FORMAT + rule}).commit()
    path = project / "shop/a.py"
    edit = {"tool": "Edit", "input": {"file_path": str(path), "old_string": "print(y)", "new_string": "z=y"}}

    told = client_in(project).session([write(path, "x=1;y=2;print(y)\n"), edit]).told()

    assert "shop/a.py:3:1" in told[1]
    assert "Ruff reformatted shop/a.py" in told[1]
    assert project.read("shop/a.py") == "x = 1\ny = 2\nz = y\n"


def test_the_log_masks_secrets_and_stays_out_of_git(project):
    project.add_hooks(type="other").write({LOCAL_CONFIG: "[hooks]\ncommand_log = true\n"}).commit()
    command = "PGPASSWORD=s3cr3t-Hunter2 psql\necho '한글 \"$(x)\"'"
    project.before_shell(command)
    project.hook("PostToolUseFailure", tool_name="Bash", tool_input={"command": command})
    project.after_edit("a.txt", "")

    entries = [json.loads(line) for line in project.read(LOG).splitlines()]
    masked = command.replace("s3cr3t-Hunter2", "[secret]")
    assert [(each["status"], each["command"]) for each in entries] == [
        ("requested", masked),
        ("failed", masked),
    ]
    assert project.git("status", "--porcelain") == "?? a.txt\n"
    assert stat.S_IMODE((project / LOG).stat().st_mode) == 0o600


def test_a_full_log_is_set_aside(project):
    project.add_hooks(type="other").write({CONFIG: "[hooks]\ncommand_log = true\n", LOG: "old\n" * 1_300_000})
    project.before_shell("ls")
    assert json.loads(project.read(LOG))["command"] == "ls"
    assert project.read(f"{LOG}.1").startswith("old\n")


@pytest.mark.parametrize("settings", [".claude/settings.json", ".claude/settings.local.json"])
def test_one_line_has_a_model_judge_completion(installed, client_in, settings):
    project = installed("python")
    client = client_in(project)
    assert len(client.session([]).requests) == 1
    off, on = (f'"completion-judge@skills-dir": {value}' for value in ("false", "true"))
    shared = project.read(".claude/settings.json").replace(off, on)
    project.write({settings: f'{{"enabledPlugins": {{{on}}}}}' if "local" in settings else shared})
    verdicts = [{"text": json.dumps({"ok": ok, "reason": "the tests never ran"})} for ok in (False, True)]

    told = client.session([{"text": "finished"}, verdicts[0], {"text": "ran them"}, verdicts[1]]).told()

    assert len(told) == 4
    assert "May the agent stop?" in told[1]
    assert "the tests never ran" in told[2]
