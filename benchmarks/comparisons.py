"""What is timed, against what, and the ratio that it should stay under."""

import shlex
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks import generated
from benchmarks.projects import Machine, Project
from benchmarks.timing import Comparison, Run, megabytes_of

_SHELL = {"tool_name": "Bash", "tool_input": {"command": "./gradlew test --tests '*Order*' 2>&1 | tail -30"}}
_PARSE_ONLY = """
import sys
from ast_grep_py import SgRoot
for name in sys.stdin.read().splitlines():
    with open(name, encoding="utf-8", errors="replace") as file:
        SgRoot(file.read(), "java")
"""


def hooks(machine: Machine) -> Iterator[Comparison | str]:
    project = machine.large
    after_edit = project.edit_hook("PostToolUse")
    quick = {
        "After an edit, all rules": (after_edit, 0.65),
        "Before an edit": (project.edit_hook("PreToolUse"), 0.6),
        "Before a shell command": (project.hook("PreToolUse", **_SHELL), 0.6),
        "Nothing to do: after a shell command": (project.hook("PostToolUse", **_SHELL), 0.6),
    }
    for name, (run, target) in quick.items():
        yield Comparison(name, run, "Node", [machine.node(run)], target, 200)
    small = machine.small.edit_hook("PostToolUse")
    yield Comparison("After an edit, large project", after_edit, "50 files", [small], 1.2, 200)
    for name, (run, _) in quick.items():
        yield Comparison(f"{name}, no worker", _without_worker(run), "Node", [machine.node(run)], 3, 50)

    project.restore()
    per_turn = {
        "Session start": project.hook("SessionStart", source="startup")._replace(expect=b"additionalContext"),
        "A prompt": project.hook("UserPromptSubmit", prompt="go"),
        "Stop, nothing changed": project.hook("Stop"),
    }
    for name, run in per_turn.items():
        baseline = [machine.node(run), project.run("git status")]
        yield Comparison(name, run, "Node + `git status`", baseline, 1, 50)
        yield Comparison(f"{name}, no worker", _without_worker(run), "Node + `git status`", baseline, 3, 20)

    project.change([project.edited])
    project.hook("Stop")._replace(expect=b"checklist").seconds()
    pattern = f"{project.root}/.claude/hooks/runtime/start.py .* worker"
    pids = subprocess.run(["pgrep", "-f", pattern], capture_output=True, check=False).stdout.split()
    held = sum(megabytes_of(int(pid)) for pid in pids)
    yield f"After a turn with an edit, the worker holds {held:.0f} MB (target: 150)."


def _without_worker(run: Run) -> Run:
    return run._replace(env={**run.env, "HARNESS_WORKER": "0"})


def check(machine: Machine) -> Iterator[Comparison | str]:
    project = machine.large
    parse = project.run(f"python -c {shlex.quote(_PARSE_ONLY)}")
    parse = parse._replace(stdin="\n".join(project.sources).encode())
    changed = project.harness("check", lambda: project.change(project.sources))
    yield Comparison("`harness check`, all changed", changed, "parsing only", [parse], 2, 5)
    yield Comparison(
        "`harness check`, nothing changed", project.harness("check"), "parsing only", [parse], 0.25, 5
    )
    peak = changed.peak_megabytes()
    yield f"Checking {len(project.sources):,} changed files holds {peak:.0f} MB at most (target: 400)."
    project.restore()


def scaffolder(machine: Machine) -> Iterator[Comparison | str]:
    new, copy, plain = (machine.folder / name for name in ("new", "copy", "plain-template"))
    _write_plain_template(machine.sized(50), plain)

    def fresh(folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        generated.write_project(folder, 50)
        machine.run(f"git init -q {folder.name}").seconds()

    init = machine.run("scaffolder init --defaults new", lambda: fresh(new))
    one_pass = machine.run("copier copy --quiet --defaults plain-template copy", lambda: fresh(copy))
    yield Comparison("`scaffolder init --defaults`", init, "one-pass `copier copy`", [one_pass], 1.3, 5)
    version, wide = [machine.run("copier --version")], machine.folder / "wide"
    generated.write_project(wide, 5000)
    yield Comparison(
        "`scaffolder --help`", machine.run("scaffolder --help"), "`copier --version`", version, 0.4, 20
    )
    detect = machine.run(f"scaffolder detect {machine.large.root.name if machine.real else wide.name}")
    yield Comparison(
        "`scaffolder detect`, 5,000 files or more", detect, "`copier --version`", version, 0.4, 20
    )


def _write_plain_template(installed: Project, folder: Path) -> None:
    """As many files as an install writes, with no question, task or Jinja."""
    (folder / "files").mkdir(parents=True)
    (folder / "copier.yml").write_text("_subdirectory: files\n")
    shutil.copytree(installed.root, folder / "files", dirs_exist_ok=True, ignore=_NOT_INSTALLED)


_NOT_INSTALLED = shutil.ignore_patterns(".git", "feature*", "*.gradle")


def growth(machine: Machine) -> Iterator[Comparison | str]:
    """Every other command that needs no model, at ten times the size."""
    answers = machine.folder / "answers.yml"
    answers.write_text("purpose: Sells books\n")
    commands = {
        "harness": (
            "check --changed",
            "check --no-baseline --format sarif || test $? = 1",
            "baseline",
            "explain domain-clock",
            "map",
            "selftest",
            "tags",
            "compact",
            "remember 'Prices are in cents' --confidence 1",
        ),
        "scaffolder": ("doctor", "update --dry-run", f"interview --quick --dry-run --answers {answers}"),
    }
    small, large = machine.sized(400), machine.sized(4000)
    for program, lines in commands.items():
        for line in lines:
            command = f"{'.claude/hooks/' if program == 'harness' else ''}{program} {line}"
            name = f"`{program} {line.partition(' ||')[0].partition(' --answers')[0]}`, 4,000 files"
            yield Comparison(name, large.run(command), "400 files", [small.run(command)], 10, 3)
            for project in (small, large):
                project.restore()
    runs = [project.run("scaffolder uninstall --yes", project.restore) for project in (large, small)]
    yield Comparison("`scaffolder uninstall`, 4,000 files", runs[0], "400 files", runs[1:], 10, 3)


GROUPS = {"hooks": hooks, "check": check, "scaffolder": scaffolder, "growth": growth}
