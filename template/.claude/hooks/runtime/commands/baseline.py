"""Record old debt, so that only new findings block.

The first run records every finding. Later runs drop those that were fixed and follow code that was renamed
or moved. They add nothing unless you pass --grow.
"""

import argparse
import sys
from pathlib import Path

from runtime import baseline, checking, layout, renames
from runtime.baseline import Baseline
from runtime.checking.project import ProjectCheck
from runtime.errors import HarnessError
from runtime.index import Index
from runtime.outcome import Outcome
from runtime.report import counted, text
from runtime.report.progress import progress_line
from runtime.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--grow", action="store_true", help="also accept today's new findings as old debt")
    mode.add_argument(
        "--snapshot", type=Path, metavar="FILE", help="before the rules change: write all findings to FILE"
    )
    mode.add_argument(
        "--adopt", type=Path, metavar="FILE", help="after the rules change: accept the findings not in FILE"
    )


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    # An update must get through with the config that it finds, and it drops nothing.
    if workspace.config_problems and not (arguments.snapshot or arguments.adopt):
        heading = "the config has errors, so the baseline was not changed. Correct them first:"
        raise HarnessError(text.listed(heading, list(workspace.config_problems)))
    if arguments.adopt and not arguments.adopt.exists():
        raise HarnessError(
            f"{arguments.adopt} does not exist. Write it with --snapshot before the rules change."
        )
    with progress_line() as progress:
        check = ProjectCheck(workspace, progress)
        outcome = check.run()
    for problem in outcome.problems.values():
        print(f"warning: {problem}", file=sys.stderr)
    found = frozenset(map(baseline.entry, outcome.findings))
    if arguments.snapshot:
        baseline.write(arguments.snapshot, Baseline(found))
        return 0

    path = workspace.root / layout.BASELINE
    old = baseline.read(path) if path.exists() else Baseline()
    unlisted = {line for line in found - old.entries if f"{line} {baseline.BYTECODE}" not in old.entries}
    if arguments.adopt:
        kept, added = old.entries, unlisted - baseline.read(arguments.adopt).entries
    else:
        unseen = (line for line in old.entries - found if _unknowable(line, outcome, check.index, workspace))
        moves = renames.followed(old.entries, unlisted, workspace)
        kept = (old.entries & found).union(unseen, moves.values()).difference(moves)
        unlisted -= kept
        added = unlisted if arguments.grow or not path.exists() else set()
    baseline.write(path, old._replace(entries=kept | added))
    _print_change(kept | added, len(added), len(old.entries) - len(kept), len(unlisted - added))
    for note in () if arguments.adopt else checking.notes_on_a_missing_model(outcome, workspace, whole=True):
        print(note)
    return 0


def _unknowable(line: str, outcome: Outcome, index: Index, workspace: Workspace) -> bool:
    """Whether this run could not have seen the entry's finding, fixed or not."""
    rule, owner, _, *gate = line.split()
    parts = owner.split(".")
    for name in outcome.problems:
        if name == rule or baseline.field(name) == owner or Path(name).stem in parts:
            return True
    if gate:
        return bool(renames.file_of(owner, index, workspace.root))
    of_team = workspace.config.team_rules.get(rule)
    return (of_team.severity if of_team else workspace.config.severity.get(rule)) == "off"


def _print_change(entries: frozenset[str], added: int, dropped: int, left_out: int) -> None:
    print(
        f"{layout.BASELINE} lists {counted(len(entries), 'old finding')}: {added:,} added, {dropped:,} fixed."
    )
    if entries:
        print(text.by_rule(line.split()[0] for line in entries))
    if left_out:
        print(f"Not added: {counted(left_out, 'new finding')}. Fix them, or accept them with --grow.")
