"""Finds what keeps an installed harness from working."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from runtime import layout
from runtime.errors import HarnessError, describe
from runtime.selftest import Result, settings
from scaffolder import answers, launcher
from scaffolder.doctor import client, files, gate, machine, postgres, updates, verify
from scaffolder.doctor.installation import Installation

_ORDER = ("ok", "off", "note", "FAIL")

Check = Callable[[Installation], Iterable[Result]]


def examine(root: Path, *, offline: bool) -> list[Result]:
    """The worst comes last, where a terminal shows it."""
    if not answers.find(root) and not (root / layout.MERGE_STATE).exists():
        raise HarnessError(f"the harness is not installed in {root}. Run `scaffolder init` there first.")
    installation = Installation(root, os.environ, settings.load(root, os.environ))
    checks: dict[str, Check] = {
        "self-test": _self_test,
        "settings": client.check,
        "run bits": files.run_bits,
        "line ends": files.line_ends,
        "conflicts": files.conflicts,
        "git": files.ignored_by_git,
        "ArchUnit": gate.check,
        "postgres": postgres.check,
        "verify": verify.check,
        "programs": machine.check,
        **({} if offline else {"update": updates.check}),
    }
    results = (result for name, check in checks.items() for result in _guarded(name, check, installation))
    return sorted(dict.fromkeys(results), key=lambda result: _ORDER.index(result.status))


def _guarded(name: str, check: Check, installation: Installation) -> Iterator[Result]:
    """A damaged file stops the checks that read it, and no other."""
    try:
        yield from check(installation)
    except HarnessError as error:
        yield Result("FAIL", "installation", str(error))
    except Exception as error:
        remedy = "Restore the harness's files from git."
        yield Result("FAIL", name, f"could not be checked: {describe(error)}", remedy)


def _self_test(installation: Installation) -> Iterator[Result]:
    text = launcher.run(installation.root, "selftest", "--format", "json").text
    try:
        report, _ = json.JSONDecoder().raw_decode(text)
    except ValueError:
        cause = "".join(text.splitlines()[-1:]).removeprefix("error: ")
        remedy = f"See to that, or restore {layout.HOOKS}/ from git."
        yield Result("FAIL", "self-test", f"the harness cannot start, so every guard is off: {cause}", remedy)
        return
    yield from (Result(*(each[field] for field in Result._fields)) for each in report["results"])
