"""List the @harness-* and @codesyncer-* comments, or print a log of the decisions among them."""

import argparse
import json
import sys
from pathlib import Path

from runtime.errors import HarnessError
from runtime.memory import tags
from runtime.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="search only these files and folders"
    )
    parser.add_argument("--kind", action="append", choices=tags.KINDS, help="list only this kind; repeatable")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--log", action="store_true", help="print the decisions as Markdown, newest first")
    form.add_argument("--format", choices=("text", "json"), default="text")


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    unread: list[str] = []
    under = [_name(path, workspace) for path in arguments.paths]
    found = [
        tag for tag in tags.scan(workspace.root, under, unread) if tag.kind in (arguments.kind or tags.KINDS)
    ]
    for problem in unread:
        print(f"warning: not searched: {problem}.", file=sys.stderr)
    if arguments.log:
        print(tags.decision_log(found))
    elif arguments.format == "json":
        print(json.dumps({"tags": [tag._asdict() for tag in found]}, indent=2))
    else:
        lines = (f"{t.path}:{t.line}: {t.kind}: {f'[{t.date}] ' if t.date else ''}{t.text}" for t in found)
        print("\n".join(lines) or "No tags.")
    return 0


def _name(path: Path, workspace: Workspace) -> str:
    name = workspace.relative(path.absolute())
    if name is None or not path.exists():
        raise HarnessError(f"{path} is not a file or folder of this project.")
    return name
