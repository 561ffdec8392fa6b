"""The real Claude Code client, run against the scripted API. Scripted tool calls really happen."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.support.mock_api import text_of
from tests.support.programs import need, need_own_copy, unavailable

TOOLS_ALLOWED = ("--allowedTools", "Bash,Write,Edit")


def write(path, content):
    return {"tool": "Write", "input": {"file_path": str(path), "content": content}}


def bash(command):
    return {"tool": "Bash", "input": {"command": command, "description": "step"}}


def structured(**data):
    """The model's answer to a call that has a schema."""
    return {"tool": "StructuredOutput", "input": data}


@dataclass
class Session:
    status: int
    stdout: str
    stderr: str
    requests: list

    def told(self, lane="main"):
        """For each request, the text that is new to the model: all that follows its last message."""
        texts = []
        for request in self.requests:
            if request["lane"] == lane:
                messages = request["body"]["messages"]
                last = max((n for n, m in enumerate(messages) if m["role"] == "assistant"), default=-1)
                texts.append("\n".join(text_of(message["content"]) for message in messages[last + 1 :]))
        return texts


class Client:
    """One user's Claude Code in one project. Its home lasts from one session to the next."""

    def __init__(self, project, home):
        self.project, self.claude = project, need_own_copy("claude")
        self.config = home / ".claude"
        self.config.mkdir(parents=True, exist_ok=True)
        trust = {"projects": {str(project.root): {"hasTrustDialogAccepted": True}}}
        (self.config / ".claude.json").write_text(json.dumps(trust))
        (home / ".gitconfig").write_bytes(Path(project.env["HOME"], ".gitconfig").read_bytes())
        folders = [Path(self.claude).parent, Path(sys.executable).parent, "/usr/bin", "/bin"]
        self.env = {
            "PATH": os.pathsep.join(map(str, folders)),
            "LANG": "C.UTF-8",
            "HOME": str(home),
            "CLAUDE_CONFIG_DIR": str(self.config),
            "ANTHROPIC_API_KEY": "dummy-key-for-mock",
            # `run` puts the scripted API here. Used anywhere else, this environment reaches no model.
            "ANTHROPIC_BASE_URL": "none:",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            **{key: value for key, value in project.env.items() if key.startswith("HARNESS_")},
        }
        if (project / ".claude/hooks/harness").exists():
            # The namespace reaches no package index, so the first use happens outside it.
            assert project.harness("--help").returncode == 0

    def session(self, steps, prompt="go", flags=TOOLS_ALLOWED, **options):
        command = [self.claude, "-p", "--output-format", "json", *flags]
        return self.run(command, steps, stdin=prompt, **options)

    def run(self, command, steps=(), *, stdin="", env=None, cwd=None, summary="MOCK SUMMARY"):
        """Any command, with this client on its PATH and the scripted API as its only network."""
        job = {
            "command": [str(part) for part in command],
            "steps": list(steps),
            "summary": summary,
            "stdin": stdin,
            "cwd": str(cwd or self.project.root),
            "env": {**self.env, **(env or {})},
            "ip": need("ip"),
        }
        unshare = [need("unshare"), "-n" if os.geteuid() == 0 else "-rn"]
        runner = [sys.executable, "-B", Path(__file__).with_name("isolated.py")]
        done = subprocess.run(
            [*unshare, *runner], input=json.dumps(job), env={}, capture_output=True, text=True, check=False
        )
        if done.stderr.startswith("unshare:"):
            unavailable(f"this machine allows no network namespace: {done.stderr}")
        assert done.returncode == 0, done.stderr
        return Session(**json.loads(done.stdout))
