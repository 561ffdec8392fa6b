import json

import pytest

from runtime.memory import compaction, transcript
from runtime.memory.compaction import PERCENT, WINDOW
from runtime.workspace import Workspace
from tests.support.project import Project

LOCAL = ".claude/settings.local.json"
BOUNDARY = {"type": "system", "subtype": "compact_boundary"}


def answer(tokens, **fields):
    usage = {
        "input_tokens": tokens and 10,
        "cache_read_input_tokens": tokens and tokens - 10,
        "output_tokens": 5,
    }
    return {"type": "assistant", "message": {"role": "assistant", "usage": usage}, **fields}


def write_transcript(path, records, tail=""):
    path.write_text("".join(json.dumps(record) + "\n" for record in records) + tail)
    return str(path)


def synchronised(project, config="", env=None):
    project.write({".claude/harness.toml": config})
    compaction.synchronise(Workspace.open(project.root, {"HOME": str(project / "home"), **(env or {})}))
    return json.loads((project / LOCAL).read_bytes()) if (project / LOCAL).exists() else {}


@pytest.mark.parametrize(
    ("records", "tail", "tokens"),
    [
        ([], "", 0),
        ([answer(500), answer(700)], "", 700),
        ([answer(500), answer(0), answer(900, isSidechain=True)], '{"type": "assistant", "mess', 500),
        (
            [answer(500), {"type": "user", "message": {"content": json.dumps([answer(9), BOUNDARY]) * 9999}}],
            "",
            500,
        ),
        ([answer(500), BOUNDARY], "", 0),
        ([answer(500), BOUNDARY, answer(40)], "", 40),
    ],
)
def test_only_reported_tokens_count(tmp_path, records, tail, tokens):
    assert transcript.tokens_in_use(write_transcript(tmp_path / "t.jsonl", records, tail)) == tokens


def test_the_agent_is_told_once_before_each_compaction(shop, tmp_path):
    def told(tokens, event="PostToolUse", at=None, **fields):
        path = write_transcript(tmp_path / "t.jsonl", [answer(tokens, timestamp=at or transcript.now())])
        if event == "PostToolUse":
            fields |= {"tool_name": "Bash", "context_window": {"context_window_size": 200_000}}
        env = {PERCENT: "60", WINDOW: "631666"}
        return shop.hook(event, transcript_path=path, env=env, **fields).context

    assert told(80_000) == told(100_000, agent_id="a1") == ""
    assert "100,000 tokens, and will be compacted at about 108,000" in told(100_000)
    assert told(104_000) == ""
    before_compaction = transcript.now()
    shop.hook("PostCompact")
    assert told(109_000, at=before_compaction) == ""
    assert "Save your state" in told(101_000, "UserPromptSubmit")


def test_settings_follow_the_config_and_keep_what_is_theirs(project):
    theirs = {"permissions": {"allow": ["Bash(echo 한글)"]}, "env": {"A": "1"}}
    project.write({LOCAL: "\ufeff" + json.dumps(theirs)})
    assert synchronised(project)["env"][PERCENT] == "60"
    ours = synchronised(project, "memory.compact_at = 30")["env"]
    assert (ours[PERCENT], ours[WINDOW]) == ("30", "1000000")
    assert synchronised(project, "memory.compact_at = 30", ours)["env"] == ours
    for_this_session = synchronised(project, "memory.compact_at = 0", ours)["env"]
    assert (PERCENT in for_this_session, for_this_session[WINDOW]) == (False, "400000")
    assert synchronised(project, "memory.compact_at = 0", for_this_session) == theirs
    assert synchronised(project, "hooks.watchdog = false") == theirs


@pytest.mark.parametrize("percent", [20, 37, 38, 60, 90, 100])
def test_no_percentage_is_later_than_the_default(project, percent):
    env = synchronised(project, f"memory.compact_at = {percent}")["env"]
    for size, default in ((200_000, 167_000), (1_000_000, 367_000)):
        limit = compaction.threshold(size, Workspace.open(project.root, env | {"HOME": str(project.root)}))
        assert limit == pytest.approx(min(default, percent * (size - 20_000) / 100), abs=1)


@pytest.mark.parametrize("name", [".claude/settings.json", "home/.claude/settings.json"])
@pytest.mark.parametrize(
    "chosen", [{"env": {PERCENT: "60"}}, {"env": {WINDOW: "1"}}, {"autoCompactWindow": 1}]
)
def test_a_value_that_the_user_sets_later_wins(project, name, chosen):
    ours = synchronised(project)["env"]
    project.write({name: json.dumps(chosen)})
    for_this_session = synchronised(project, env=ours).get("env", {})
    assert PERCENT not in for_this_session
    assert synchronised(project, env=for_this_session) == {}
    assert not (project / LOCAL).exists()


def test_their_edit_of_our_value_and_a_broken_file_are_left_alone(project):
    edited = synchronised(project)["env"] | {PERCENT: "75"}
    project.write({LOCAL: json.dumps({"env": edited})})
    assert synchronised(project, env=synchronised(project, env=edited)["env"]) == {"env": {PERCENT: "75"}}
    project.write({LOCAL: "{ // mine"})
    assert not compaction.synchronise(Workspace.open(project.root, project.env))
    assert project.read(LOCAL) == "{ // mine"


def test_a_worktree_corrects_our_values_in_the_main_checkout(project, tmp_path):
    ours = synchronised(project.write({".gitignore": LOCAL}).commit())["env"]
    project.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = synchronised(Project(tmp_path / "side", project.env), "memory.compact_at = 40", ours)
    assert side["env"][PERCENT] == "40"
    assert json.loads(project.read(LOCAL)) == side


def test_settings_in_utf_16_are_named_and_left_alone(shop):
    saved = '{"model": "opus"}'.encode("utf-16")
    assert f"{LOCAL} is not UTF-8" in shop.write({LOCAL: saved}).hook("SessionStart", source="startup").notice
    assert (shop / LOCAL).read_bytes() == saved
