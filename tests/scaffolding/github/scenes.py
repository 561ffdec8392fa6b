"""A project with a bug, its remote, and the scripted model's lines."""

import os
import signal
from pathlib import Path

from tests.support.client import Client, structured
from tests.support.mock_github import URL
from tests.support.programs import need_own_copy

FIXED = "def total(a, b):\n    return a + b\n"
FILES = {
    "README.md": "# Shop\n\nPrices are in cents.\n",
    "shop/prices.py": FIXED.replace("+", "-"),
    "check.sh": "python -c 'from shop.prices import total; assert total(1, 2) == 3, \"wrong total\"'\n",
    ".claude/harness.toml": '# Ours.\n[project]\nverify = "sh check.sh"\n',
}


def writes(name, content):
    return {"tool": "Write", "input": {"file_path": name, "content": content}}


def reads(name):
    return {"tool": "Read", "input": {"file_path": str(name)}}


def reports(title="Add the prices", summary="It subtracted.", delete=()):
    return structured(title=title, summary=summary, delete=list(delete))


def fix(content=FIXED, **report):
    """The client lets the model overwrite only what it has read."""
    return [reads("shop/prices.py"), writes("shop/prices.py", content), reports(**report)]


class Laptop:
    """One person's clone, with the real `claude` and `gh`."""

    def __init__(self, project, github, folder):
        need_own_copy("gh")
        self.project, self.github, self.folder = project, github, folder
        self.client = Client(project, folder / "home")
        (folder / "tmp").mkdir()
        self.env = {**github.env, "TMPDIR": str(folder / "tmp")}
        project.git("config", "remote.origin.url", f"{URL}.git")
        project.git("config", f"url.{github.remote}.insteadOf", f"{URL}.git")

    def configure(self, toml="", *, level=1, files=()):
        """Commits and pushes a config, and any other files."""
        config = f"{FILES['.claude/harness.toml']}\n[github]\nlevel = {level}\n{toml}\n"
        self.project.write({".claude/harness.toml": config, **dict(files)}).commit()
        self.project.git("push", "-q", "origin", "HEAD:trunk")

    def run(self, *arguments, steps=(), env=None, status=0):
        command = ["sh", "-c", 'echo $$ >"$0"; exec scaffolder github "$@"', self.folder / "pid", *arguments]
        session = self.client.run(command, steps, env={**self.env, **(env or {})})
        assert session.status == status, session.stdout + session.stderr
        assert "Traceback" not in session.stderr
        return session

    def kill(self):
        os.kill(int(Path(self.folder, "pid").read_text()), signal.SIGKILL)

    def everything(self):
        """Every byte of the checkout, its git directory included."""
        top = Path(self.project.git("rev-parse", "--show-toplevel").strip())
        return {path: path.read_bytes() for path in top.rglob("*") if path.is_file()}
