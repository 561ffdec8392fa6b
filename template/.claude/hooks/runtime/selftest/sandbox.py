"""A small project in the cache with a copy of the real one's hooks, so that the real one sees no event."""

import json
import os
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from runtime import layout, processes
from runtime.files import write_atomically
from runtime.locks import locked
from runtime.selftest.wiring import Hook
from runtime.workspace import Workspace

_LONGEST_SECONDS = 30


class Sandbox(NamedTuple):
    root: Path
    project: Path
    env: Mapping[str, str]

    def write(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            write_atomically(self.root / name, text.encode())

    def commit(self) -> bool:
        if not shutil.which("git", path=self.env.get("PATH")):
            return False
        identity = ["-c", "user.name=selftest", "-c", "user.email=selftest@localhost"]
        steps = (["init", "--template="], ["add", "--force", "src"], [*identity, "commit", "-m", "start"])
        return all(self._run(["git", *step], _LONGEST_SECONDS).status == 0 for step in steps)

    def send(self, hook: Hook, event: Mapping[str, Any]) -> processes.Finished:
        """From a subfolder, as after the agent's `cd`, where a relative path to the launcher breaks."""
        folder = self.root / "src"
        root = self.root.as_posix()
        command = [word.replace(self.project.as_posix(), root) for word in hook.command]
        if command[:2] != ["sh", "-c"]:
            command = [word.replace("${CLAUDE_PROJECT_DIR}", root) for word in command]
        payload = json.dumps({"cwd": str(folder), **event})
        return self._run(command, min(hook.seconds, _LONGEST_SECONDS), folder, payload)

    def _run(
        self, command: list[str], seconds: float, folder: Path | None = None, stdin: str = ""
    ) -> processes.Finished:
        try:
            return processes.run(command, cwd=folder or self.root, env=self.env, seconds=seconds, stdin=stdin)
        except OSError as error:
            return processes.Finished(127, "", str(error))


@contextmanager
def sandbox_of(workspace: Workspace, settings_env: Mapping[str, str]) -> Iterator[Sandbox]:
    # Always the same path, so that the copy's compiled modules are found again.
    root = Path(os.path.realpath(workspace.cache)) / "selftest"
    env = {
        # Inside a git hook, GIT_DIR and its kin name the real repository.
        **{key: value for key, value in workspace.env.items() if not key.startswith(("GIT_", "CLAUDE"))},
        **settings_env,
        "CLAUDE_PROJECT_DIR": root.as_posix(),
        "CLAUDE_CONFIG_DIR": str(root / layout.MEMORY / "user"),
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "HARNESS_WORKER": "0",
    }
    leftovers = (root, workspace._replace(root=root).cache)
    with locked(workspace.cache / "selftest.lock"):
        _remove(*leftovers)
        try:
            skipped = shutil.ignore_patterns("__pycache__")
            shutil.copytree(
                workspace.root / layout.HOOKS / "runtime", root / layout.HOOKS / "runtime", ignore=skipped
            )
            for name in (layout.LAUNCHER, layout.PROJECT_FACTS):
                if (workspace.root / name).exists():
                    shutil.copy2(workspace.root / name, root / name)
            yield Sandbox(root, workspace.root, env)
        finally:
            _remove(*leftovers)


def _remove(*folders: Path) -> None:
    for folder in folders:
        # git's objects are read-only on Windows, and a read-only checkout gives read-only folders.
        for path in folder.rglob("*") if sys.platform == "win32" else folder.glob("**/"):
            path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)
