"""A throwaway project, driven the way Claude Code and a terminal drive it."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from tests.support import REPOSITORY


@dataclass
class Answer:
    """What a hook printed, by who gets to see it."""

    raw: str

    @property
    def json(self):
        return json.loads(self.raw or "{}")

    @property
    def specific(self):
        return self.json.get("hookSpecificOutput", {})

    @property
    def block(self):
        if self.json.get("decision") == "block":
            return self.json["reason"]
        return self._permission("deny")

    @property
    def ask(self):
        return self._permission("ask")

    @property
    def context(self):
        return self.specific.get("additionalContext", "")

    @property
    def notice(self):
        return self.json.get("systemMessage", "")

    @property
    def silent(self):
        return self.raw == ""

    def _permission(self, decision):
        matches = self.specific.get("permissionDecision") == decision
        return self.specific["permissionDecisionReason"] if matches else ""


@dataclass
class Project:
    root: Path
    env: dict = field(repr=False)

    def __truediv__(self, name):
        return self.root / name

    def write(self, files):
        """Text is written as UTF-8 with its line ends untouched; bytes as they are."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def write_script(self, name, text):
        """An executable file, for /bin/sh unless it names its interpreter."""
        self.write({name: text if text.startswith("#!") else f"#!/bin/sh\n{text}\n"})
        (self.root / name).chmod(0o755)
        return self

    def replace(self, name, old, new):
        assert old in self.read(name)
        return self.write({name: self.read(name).replace(old, new)})

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def snapshot(self):
        """Every file outside .git, with its bytes."""
        paths = (path for path in self.root.rglob("*") if path.is_file())
        named = ((path.relative_to(self.root), path) for path in paths)
        return {name.as_posix(): path.read_bytes() for name, path in named if ".git" not in name.parts}

    def run(self, *command, stdin="", env=None, cwd=None, timeout=600):
        return subprocess.run(
            [str(part) for part in command],
            cwd=cwd or self.root,
            env={**self.env, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
            timeout=timeout,
        )

    def git(self, *arguments):
        done = self.run("git", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def commit(self, message="work"):
        if not (self.root / ".git").exists() and self.run("git", "rev-parse").returncode:
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self

    def add_hooks(self, **facts):
        """The files that Copier copies unchanged, without its seconds. `facts` fill [project]."""
        skipped = shutil.ignore_patterns("__pycache__", "*.jinja", "*{%*")
        shutil.copytree(REPOSITORY / "template/.claude/hooks", self.root / ".claude/hooks", ignore=skipped)
        return self.add_facts(**facts)

    def add_facts(self, **facts):
        lines = [f"{key} = {json.dumps(value)}" for key, value in facts.items()]
        return self.write({".claude/hooks/project.toml": "\n".join(["[project]", *lines, ""])})

    def harness(self, *arguments, **options):
        return self.run(self.root / ".claude/hooks/harness", *arguments, **options)

    def hook(self, event, *, env=None, **fields):
        """Sends an event through the command that settings.json wires, or else straight to the launcher."""
        payload = {"session_id": "session", "cwd": str(self.root), "hook_event_name": event, **fields}
        command = self._wired_command(event, fields.get("tool_name", ""))
        env = {"CLAUDE_PROJECT_DIR": str(self.root), **(env or {})}
        done = self.run("/bin/sh", "-c", command, stdin=json.dumps(payload), env=env, cwd=payload["cwd"])
        assert done.returncode == 0, done.stderr
        return Answer(done.stdout)

    def before_edit(self, name, content="", **fields):
        tool_input = {"file_path": str(self.root / name), "content": content}
        return self.hook("PreToolUse", tool_name="Write", tool_input=tool_input, **fields)

    def after_edit(self, name, content, **fields):
        """Writes the file as the agent would, then reports the edit."""
        self.write({name: content})
        text = content if isinstance(content, str) else ""
        tool_input = {"file_path": str(self.root / name), "content": text}
        return self.hook("PostToolUse", tool_name="Write", tool_input=tool_input, **fields)

    def before_shell(self, command, **fields):
        """Asks the guard about a command, which is never run."""
        return self.hook("PreToolUse", tool_name="Bash", tool_input={"command": command}, **fields)

    def _wired_command(self, event, tool):
        settings = self.root / ".claude/settings.json"
        groups = json.loads(settings.read_bytes()).get("hooks") if settings.exists() else None
        if groups is None:
            return f'sh "$CLAUDE_PROJECT_DIR/.claude/hooks/harness" hook {event}'
        (command,) = (
            hook["command"]
            for group in groups[event]
            if not tool or re.fullmatch(group.get("matcher") or ".*", tool)
            for hook in group["hooks"]
            if ".claude/hooks/harness" in hook.get("command", "")
        )
        return command
