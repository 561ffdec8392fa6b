"""Run the project's verify command, from the project's root.

Claude Code cannot pre-approve a line with a subshell, a pipe or a wildcard. It can pre-approve this command,
which takes no arguments. Exit status: 0 it passed, 1 it failed, 2 there is none.
"""

import argparse
import subprocess

from runtime.errors import HarnessError
from runtime.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    """It has no arguments."""


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    line = workspace.config.project.verify
    if not line:
        raise HarnessError("this project has no verify command. Set one: scaffolder update -d verify='...'")
    print(f"$ {line}", flush=True)
    status = subprocess.call(["sh", "-c", line], cwd=workspace.root, env=workspace.env)
    if status:
        print(f"The verify command failed with status {status}.")
    return int(status != 0)
