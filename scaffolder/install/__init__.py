"""Installation, the same for `copier copy` and `scaffolder init`."""

import os
from pathlib import Path
from typing import NamedTuple

from runtime import layout
from runtime.errors import HarnessError
from scaffolder import answers, changes, launcher, state
from scaffolder.answers import Answers
from scaffolder.detect import detect
from scaffolder.detect.result import Detection
from scaffolder.install import plan, staging, summary
from scaffolder.merge.advice import advice_on_their_tools
from scaffolder.origin import Origin
from scaffolder.starter import stack, wrapper


class Request(NamedTuple):
    root: Path
    given: Answers
    defaults: bool
    dry_run: bool
    answers_file: str = answers.DEFAULT_FILE


def install(request: Request, origin: Origin) -> int:
    root = request.root
    if name := answers.find(root):
        print(f"The harness is already installed in {root}, and nothing was changed.")
        print(f"To bring it up to date, run `scaffolder update` or `{answers.update_command(name)}`.")
        return 0
    with changes.planning():
        detection = _detect(root)
        answers_name = _free_answers_file(root, request.answers_file)
        staged = staging.stage(root, detection, request.given, defaults=request.defaults)
        planned = plan.make(root, staged, detection, origin, answers_name)
    if request.dry_run:
        print(summary.dry_run(root, planned, detection))
        return 0
    with changes.resumable():
        changes.apply(root, planned.changes)
        debt = _first_use(root, record_debt=planned.records_debt)
        notes = [debt, planned.note]
        if planned.context["starter"]:
            notes.append(wrapper.provide(root, planned.context["build_tool"]))
            notes.append(stack.advice_on_jdk(planned.context["java_version"]))
        notes += advice_on_their_tools(root, planned.context)
        changes.apply(root, [planned.answers_file])
    print(summary.installed(root, planned, detection, origin, notes))
    return 0


def _detect(root: Path) -> Detection:
    """A starter that a killed run began to write is no existing project."""
    detection, earlier = detect(root), state.load(root)
    return Detection("other", root.name, empty=True) if earlier and earlier.starter else detection


def _free_answers_file(root: Path, wanted: str) -> str:
    """Another template may have the usual name."""
    if Path(wanted).name != wanted or not wanted.endswith((".yml", ".yaml")) or wanted[0] != ".":
        raise HarnessError(
            f"the answers file must be in the project's root, named like {answers.SECOND_FILE}."
        )
    for name in (wanted, answers.SECOND_FILE):
        if not os.path.lexists(root / name):
            return name
    raise HarnessError(f"{answers.SECOND_FILE} belongs to another template. Name a free file with -a.")


def _first_use(root: Path, *, record_debt: bool) -> str:
    """Installs the parser, so that the first hook need not, and records today's findings as old debt."""
    outcome = launcher.run(root, "baseline" if record_debt else "--help")
    if not record_debt:
        return ""
    if outcome.ok:
        return outcome.text
    return (
        f"Today's findings are not recorded yet, so old code would count as new.\n{outcome.text}\n"
        f"Once that is mended, run `{layout.LAUNCHER} baseline`."
    )
