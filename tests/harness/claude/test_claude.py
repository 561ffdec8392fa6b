"""The shared model call, through the real client and the scripted API."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest

from runtime import claude, json_schema
from runtime.workspace import MODEL_CALL
from tests.support import REPOSITORY
from tests.support.client import structured
from tests.support.processes import eventually, is_running
from tests.support.project import Project

SCHEMA = json_schema.record(score={"type": "integer", "minimum": 0, "maximum": 10})
CALLER = f"""
import json, sys
sys.path.insert(0, {str(REPOSITORY / "template/.claude/hooks")!r})
from runtime import claude
try:
    limits = claude.Limits(**json.loads(sys.argv[1]))
    reply = claude.ask(sys.stdin.read(), {SCHEMA!r}, system="Score it.", doing="Scoring", limits=limits)
    print(json.dumps(reply._asdict()))
except claude.ClaudeError as error:
    print(json.dumps({{"error": str(error), **vars(error)}}))
"""


def answer(score, **step):
    return structured(score=score) | step


@pytest.fixture
def ask(project, client_in):
    def ask(steps, prompt="text", **limits):
        command = [sys.executable, "-B", "-c", CALLER, json.dumps(limits)]
        session = client_in(project).run(command, steps, stdin=prompt)
        assert session.status == 0, session.stderr
        return json.loads(session.stdout), session

    return ask


@pytest.fixture
def stand_in(tmp_path):
    """An environment whose `claude` is a shell script, for what the real one cannot be made to do."""

    def make(script):
        Project(tmp_path, {}).write_script("claude", script)
        return {"PATH": f"{tmp_path}:/usr/bin:/bin"}

    return make


def test_the_model_sees_the_prompt_and_nothing_else(ask, project, tmp_path):
    hook = {"type": "command", "command": f"touch {project / 'hook-ran'}"}
    settings = json.dumps({"hooks": {"SessionStart": [{"hooks": [hook]}]}, "verbose": True})
    project.write({"CLAUDE.md": "CANARY", "notes.txt": "CANARY", ".claude/settings.json": settings})
    (tmp_path / "client-home/.claude").mkdir(parents=True)
    (tmp_path / "client-home/.claude/settings.json").write_text(settings)

    reply, session = ask([answer(7)], f"/context 한글 $(date) @notes.txt @{project / 'notes.txt'} @Service")

    assert reply["data"] == {"score": 7}
    assert reply["cost_usd"] > 0
    (request,) = session.requests
    assert [tool["name"] for tool in request["body"]["tools"]] == ["StructuredOutput"]
    assert "/context 한글 $(date) @notes.txt" in session.told()[0]
    assert "CANARY" not in json.dumps(request)
    assert not (project / "hook-ran").exists()
    assert session.stderr == ""


@pytest.mark.parametrize(
    ("step", "limits", "failure", "message"),
    [
        ({"text": "About seven."}, {}, "answer", "no structured answer; claude said: About seven"),
        (answer(11), {"turns": 9}, "answer", "wrong form"),
        (answer(11), {"turns": 2}, "limit", "did not finish in 2 turns"),
        (answer(11, usage={"output_tokens": 900_000}), {"cost_usd": 0.01}, "limit", "cost limit of $0.01"),
        (answer(7, delay=30), {"seconds": 1}, "limit", "no answer in 1 seconds"),
        ({"http": 400, "message": "prompt is too long: 9 tokens > 8 maximum"}, {}, "answer", "too long"),
        ({"http": 401, "type": "authentication_error"}, {}, "unavailable", "claude auth login"),
        ({"http": 404, "type": "not_found_error"}, {}, "unavailable", "has this model"),
        ({"http": 429, "type": "rate_limit_error"}, {}, "unavailable", "try again later"),
        ({"http": 500, "type": "api_error"}, {}, "unavailable", "500"),
    ],
)
def test_a_failed_call_gives_no_data(ask, step, limits, failure, message):
    reply, _ = ask([{**step, "repeat": True}], **limits)

    assert "data" not in reply
    assert reply["failure"] == failure
    assert message in reply["error"]
    assert (reply["cost_usd"] > 0) == ("http" not in step and "delay" not in step)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo \"error: unknown option '--safe-mode'\" >&2; exit 1", "claude update"),
        ("""echo '{"type":"result","is_error":true,"stop_reason":"refusal"}'""", "declined"),
        ("exit 3", "status 3 and no result: it printed nothing"),
        ("""echo '{"type":"result","structured_output":{"score":"7"}}'""", "score is not of type integer"),
        ("""echo '{"type":"result","permission_denials":[{"tool_name":"Read"}]}'""", "was refused Read"),
    ],
)
def test_an_old_or_broken_client_is_named(stand_in, script, message):
    with pytest.raises(claude.ClaudeError, match=message):
        claude.ask("text", SCHEMA, system="Score it.", env=stand_in(script))


def test_calls_that_must_not_start(stand_in, tmp_path):
    env = stand_in(f"touch {tmp_path}/ran")
    for prompt, changes, message in [
        ("text", {"PATH": str(tmp_path / "none")}, "not on PATH"),
        ("text", {MODEL_CALL: "1"}, "may not start another"),
        ("x" * (claude.LARGEST_PROMPT + 1), {}, "over 600,000 characters"),
    ]:
        with pytest.raises(claude.ClaudeError, match=message):
            claude.ask(prompt, SCHEMA, system="Score it.", env=env | changes)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, None], ids=["ctrl-c", "kill", "timeout"])
def test_a_terminal_shows_progress_and_no_process_outlives_the_call(stand_in, tmp_path, ending):
    child = tmp_path / "child"
    env = stand_in(f"sleep 60 & echo $! >{child}; wait")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-B", "-c", CALLER, json.dumps({"seconds": 60 if ending else 2})]
    with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stderr=terminal) as caller:
        assert b"Scoring (0 s)" in os.read(screen, 100)
        pid = int(eventually(lambda: child.exists() and child.read_text()))
        if ending:
            caller.send_signal(ending)
    os.close(screen)
    os.close(terminal)

    assert not is_running(pid)


@pytest.mark.parametrize(
    ("value", "problems"),
    [
        ({"kind": "a", "files": ["x"], "n": 1.5}, []),
        ({"kind": "c", "files": [], "n": None}, ["answer.kind is none of ['a', 'b']"]),
        ({"kind": "a", "files": [""], "n": 0}, ["answer.files[0] is outside its minLength or maxLength"]),
        ({"kind": "a", "files": [], "n": True}, ["answer.n is not of type number or null"]),
        ({"kind": "a", "files": [], "n": -1}, ["answer.n is outside its minimum or maximum"]),
        ({"kind": "a", "files": [], "m": 1}, ["answer lacks n", "answer has the unknown key 'm'"]),
    ],
)
def test_schema_violations(value, problems):
    schema = json_schema.record(
        kind={"enum": ["a", "b"]},
        files={"type": "array", "items": {"type": "string", "minLength": 1}},
        n={"type": ["number", "null"], "minimum": 0},
    )
    assert list(json_schema.violations(value, schema)) == problems
