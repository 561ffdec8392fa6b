"""Throwaway projects with the harness installed, and the runs that can be made in them."""

import itertools
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from benchmarks import generated
from benchmarks.timing import Run

_INSTALLER_SETTINGS = ("PIP_", "UV_", "SSL_CERT", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


class Machine:
    """A user with a new home and a bare environment: inherited variables can double Node's start-up."""

    def __init__(self, folder: Path, real: Path | None, real_class: str | None) -> None:
        self.folder, self.real, self._real_class = folder, real, real_class
        programs = [sys.executable, *filter(None, map(shutil.which, ("node", "git", "sh")))]
        self.env = {
            "PATH": os.pathsep.join(dict.fromkeys(os.path.dirname(program) for program in programs)),
            "HOME": str(folder),
            "LANG": "C.UTF-8",
        }
        (folder / ".gitconfig").write_text(
            "[user]\nname = Benchmark\nemail = benchmark@example.com\n[gc]\nauto = 0\n"
        )
        (folder / "read-input.js").write_text("require('fs').readFileSync(0);\n")
        self._sized: dict[int, Project] = {}

    def run(self, command: str, prepare: Callable[[], object] | None = None) -> Run:
        return Run(command, self.folder, self.env, prepare=prepare)

    def node(self, like: Run) -> Run:
        return self.run("node read-input.js")._replace(stdin=like.stdin)

    def sized(self, files: int) -> "Project":
        if files not in self._sized:
            generated.write_project(self.folder / f"shop{files}", files)
            self._sized[files] = Project(self.folder / f"shop{files}", self.env, generated.EDITED)
        return self._sized[files]

    @cached_property
    def large(self) -> "Project":
        if not (self.real and self._real_class):
            return self.sized(4000)
        shutil.copytree(self.real, self.folder / "real", symlinks=True, ignore=shutil.ignore_patterns(".git"))
        return Project(self.folder / "real", self.env, self._real_class)

    @cached_property
    def small(self) -> "Project":
        """Fifty files. For a real project: the edited class, what it imports and its neighbours."""
        if not self.real:
            return self.sized(50)
        large, root = self.large, self.folder / "real-part"
        text = (large.root / large.edited).read_text(errors="replace")

        def distance(name: str) -> tuple[bool, int]:
            return f".{Path(name).stem};" not in text, -len(os.path.commonpath([name, large.edited]))

        for name in {large.edited, *sorted(large.sources, key=distance)[:49]}:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(large.root / name, root / name)
        return Project(root, self.env, large.edited)


class Project:
    def __init__(self, root: Path, env: dict[str, str], edited: str) -> None:
        self.root, self.env, self.edited = root, env, edited
        self.sources = sorted(str(path.relative_to(root)) for path in root.glob("**/src/main/**/*.java"))
        self._changes = itertools.count()
        installer = {
            name: value for name, value in os.environ.items() if name.startswith(_INSTALLER_SETTINGS)
        }
        steps = "git init -q && scaffolder init --defaults && git add -A && git commit -qm harness"
        subprocess.run(steps, shell=True, cwd=root, env=env | installer, check=True, capture_output=True)

    def run(self, command: str, prepare: Callable[[], object] | None = None) -> Run:
        return Run(command, self.root, self.env, prepare=prepare)

    def harness(self, arguments: str, prepare: Callable[[], object] | None = None) -> Run:
        return self.run(f".claude/hooks/harness {arguments}", prepare)

    def hook(self, event: str, **fields: object) -> Run:
        """The event, sent through the command that settings.json wires. The answer must be empty."""
        settings = json.loads((self.root / ".claude/settings.json").read_bytes())
        commands = (hook.get("command", "") for group in settings["hooks"][event] for hook in group["hooks"])
        payload = {
            "session_id": "benchmark",
            "transcript_path": str(self._transcript),
            "cwd": str(self.root),
            "hook_event_name": event,
            "context_window": {"context_window_size": 1_000_000},
            **fields,
        }
        command = next(command for command in commands if ".claude/hooks/harness" in command)
        env = self.env | {"CLAUDE_PROJECT_DIR": str(self.root)}
        return Run(command, self.root, env, json.dumps(payload).encode(), expect=b"")

    def edit_hook(self, event: str) -> Run:
        path = self.root / self.edited
        edit = {"file_path": str(path), "old_string": "package ", "new_string": "package  "}
        if event == "PreToolUse":
            return self.hook(event, tool_name="Edit", tool_input=edit)
        response = {"filePath": str(path), "originalFile": path.read_text(errors="replace")}
        run = self.hook(event, tool_name="Edit", tool_input=edit, tool_response=response, duration_ms=5)
        return run._replace(prepare=lambda: self.change([self.edited]))

    def change(self, names: list[str]) -> None:
        """Gives each file a text that it never had."""
        for name in names:
            text = (self.root / name).read_bytes().partition(b"// change ")[0]
            (self.root / name).write_bytes(b"%s// change %d\n" % (text, next(self._changes)))

    def restore(self) -> None:
        self.run("git reset -q --hard && git clean -qfd && sleep 1 && git status").seconds()

    @cached_property
    def _transcript(self) -> Path:
        """A session well under way, for the hook that watches the context's size."""
        usage = {"input_tokens": 10, "cache_read_input_tokens": 60_000}
        turn = [
            {"type": "user", "message": {"content": "output " * 400}},
            {"type": "assistant", "message": {"content": "answer " * 100, "usage": usage}},
        ]
        path = self.root.with_suffix(".jsonl")
        path.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in turn) * 300)
        return path
