"""Prove that the guards are alive.

Sends good and bad events through the commands that .claude/settings.json wires. They go to a copy of the
hooks in your cache folder, so nothing in the project changes. Exit status: 0 every guard works or is switched
off in the config, 1 one is dead.
"""

import argparse
import json

from runtime import selftest
from runtime.report import counted
from runtime.selftest import checks
from runtime.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    results = checks.run(workspace)
    failed = selftest.failures(results)
    if arguments.format == "json":
        print(json.dumps({"results": [result._asdict() for result in results]}, indent=2))
    else:
        print(selftest.render(results))
        print(f"Self-test failed: {counted(failed, 'problem')}." if failed else "Self-test passed.")
    return int(bool(failed))
