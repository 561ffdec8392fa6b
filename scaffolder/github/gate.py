"""Runs the checks that a pull request must pass, on a fresh checkout of exactly what would be pushed.

`review` has passed by then, so the harness in that checkout is the default branch's.
"""

import shutil
from pathlib import Path
from typing import NamedTuple

from runtime import layout, processes, secrets
from runtime.report.progress import waiting_line
from runtime.workspace import Workspace
from scaffolder.detect import detect
from scaffolder.github import dependencies, environment
from scaffolder.github.job import Job

_OUTPUT_KEPT = 12_000


class Failure(NamedTuple):
    what: str  # fit for a comment
    output: str  # not fit: a build prints whatever it can read


def check(job: Job, workspace: Workspace, commit: str, folder: Path) -> Failure | None:
    """`workspace` has the default branch's config."""
    settings, top = workspace.config.github, folder / "checked"
    root = top / job.prefix
    job.store.check_out_apart(commit, top)
    parts = detect(root).parts
    env = environment.for_checks(job.workspace.env, folder, settings.pass_env)
    env |= dependencies.variables(root, parts)
    # The harness goes first: the later commands run the agent's code, which could change it.
    commands = {
        "`harness check`": f"sh {layout.LAUNCHER} check",
        "installing the dependencies": settings.prepare or dependencies.install_command(parts),
        "the verify command": workspace.config.project.verify,
    }
    try:
        for what, line in commands.items():
            if line and (failure := _run(what, line, root, env, settings.verify_minutes)):
                return failure
        return None
    finally:
        discard(top, job)


def discard(top: Path, job: Job) -> None:
    """Removes a checkout, and what its harness has cached."""
    shutil.rmtree(job.workspace._replace(root=(top / job.prefix).resolve()).cache, ignore_errors=True)
    shutil.rmtree(top, ignore_errors=True)


def _run(what: str, line: str, root: Path, env: dict[str, str], minutes: int) -> Failure | None:
    with waiting_line(f"Waiting for {what}"):
        done = processes.run(["sh", "-c", f"exec 2>&1\n{line}"], cwd=root, env=env, seconds=60 * minutes)
    if done.status == 0:
        return None
    how = (
        f"ran past its limit of {minutes} min" if done.status is None else f"failed with status {done.status}"
    )
    output = secrets.mask(done.stdout[-10 * _OUTPUT_KEPT :])[-_OUTPUT_KEPT:]
    return Failure(f"{what} {how}", f"$ {line}\n{output}")
