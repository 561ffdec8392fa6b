"""Keeps the build in step with the answer `archunit`, and the gate's snapshot with its rules."""

from pathlib import Path

from scaffolder import merge, ownership
from scaffolder.answers import Answers
from scaffolder.archunit import snapshot, wiring
from scaffolder.changes import Change
from scaffolder.detect import detect
from scaffolder.detect.result import build_of
from scaffolder.state import State, digest
from scaffolder.update.settle import Settled


def follow(root: Path, context: Answers, recorded: State, settled: Settled) -> list[Change]:
    """The writes to make. `recorded` is brought up to date with them."""
    if not context["archunit"]:
        going, recorded.shared = wiring.without_gate(recorded.shared)
        return merge.undo(root, going)
    writes: list[Change] = []
    if not wiring.is_wired(recorded.shared):
        writes, records = wiring.wire(root, build_of(detect(root)), context, recorded.shared)
        recorded.shared |= records
    # A new or wider rule may find more of what only bytecode shows.
    if any(ownership.is_within(path, [context["archunit_path"]]) for path in settled.added + settled.changed):
        seeds = snapshot.of_sources(root)
        recorded.seeded |= {seed.path: digest(seed.content or b"") for seed in seeds}
        writes += seeds
    return writes
