"""Times whole processes in turn, so that a busy moment slows the baseline as much as the subject."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    command: str  # for /bin/sh, which is how Claude Code starts a hook
    folder: Path
    env: Mapping[str, str]
    stdin: bytes = b""
    prepare: Callable[[], object] | None = None  # not timed
    expect: bytes | None = None  # part of the output; b"" for none at all

    def seconds(self) -> float:
        if self.prepare:
            self.prepare()
        start = time.perf_counter()
        done = subprocess.run(
            ["/bin/sh", "-c", self.command],
            cwd=self.folder,
            env=self.env,
            input=self.stdin,
            capture_output=True,
            check=False,
        )
        elapsed = time.perf_counter() - start
        # A hook that fails early is quick, and its time would mean nothing.
        as_expected = self.expect is None or (self.expect in done.stdout if self.expect else not done.stdout)
        if done.returncode or not as_expected:
            raise RuntimeError(f"`{self.command}` exited {done.returncode}: {done.stdout + done.stderr!r}")
        return elapsed

    def peak_megabytes(self) -> float:
        """The most that the command and its children held at once."""
        if self.prepare:
            self.prepare()
        command = ["/bin/sh", "-c", self.command]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=quiet, stderr=quiet) as process:
            peak = 0.0
            while process.poll() is None:
                peak = max(peak, megabytes_of(process.pid))
                time.sleep(0.02)
        return peak


class Comparison(NamedTuple):
    name: str
    subject: Run
    baseline_name: str
    baseline: Sequence[Run]  # their times are added
    target: float
    rounds: int


HEADER = (
    "| What | Median ms | p95 ms | Baseline | Baseline ms | Ratio | Target |\n|---|--:|--:|---|--:|--:|---|"
)


def row(comparison: Comparison) -> str:
    subject, baseline = [], []
    warm_up = max(1, comparison.rounds // 10)
    for _ in range(warm_up + comparison.rounds):
        subject.append(comparison.subject.seconds() * 1000)
        baseline.append(sum(run.seconds() for run in comparison.baseline) * 1000)
    subject, baseline = subject[warm_up:], baseline[warm_up:]
    median, reference = statistics.median(subject), statistics.median(baseline)
    p95 = statistics.quantiles(subject, n=20, method="inclusive")[-1]
    ratio = median / reference
    verdict = f"{comparison.target:g}" + ("" if ratio <= comparison.target else ", **missed**")
    cells = [comparison.name, _ms(median), _ms(p95), comparison.baseline_name, _ms(reference)]
    return f"| {' | '.join(cells)} | {ratio:.2f} | {verdict} |"


def _ms(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}"


def megabytes_of(pid: int) -> float:
    """The resident memory of a process and all below it. Pages that they share count each time."""
    with suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        listed = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, check=False).stdout
        return own + sum(megabytes_of(int(child)) for child in listed.split())
    return 0
