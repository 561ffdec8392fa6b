"""Times the hooks and commands beside their baselines, and prints a Markdown table. Needs Linux and Node."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.comparisons import GROUPS
from benchmarks.projects import Machine
from benchmarks.timing import HEADER, row


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--only", action="append", choices=GROUPS, help="a group to run (default: all)")
    parser.add_argument("--project", type=Path, help="a Java project to copy, in place of the generated one")
    parser.add_argument("--edit", metavar="FILE", help="the class to edit in that project, relative to it")
    arguments = parser.parse_args()
    if bool(arguments.project) != bool(arguments.edit):
        parser.error("--project and --edit go together")
    if not shutil.which("node"):
        sys.exit("error: the baseline for hooks is a Node script, and node is not on PATH.")
    notes = []
    with tempfile.TemporaryDirectory() as folder:
        machine = Machine(Path(folder).resolve(), arguments.project, arguments.edit)
        print(HEADER)
        for group in arguments.only or GROUPS:
            for item in GROUPS[group](machine):
                if isinstance(item, str):
                    notes.append(item)
                else:
                    print(row(item), flush=True)
    print("", *notes, sep="\n")


main()
