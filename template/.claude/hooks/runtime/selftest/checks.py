"""The whole self-test: what can be read from the project's files, then the trial."""

import os
from collections.abc import Iterator
from importlib import import_module

from runtime import catalogue, layout
from runtime.errors import describe
from runtime.extensions import drop_ins
from runtime.files import load_state
from runtime.selftest import Result, failures, settings, trial
from runtime.selftest.wiring import Wiring
from runtime.workspace import Workspace


def run(workspace: Workspace) -> list[Result]:
    wiring = Wiring(settings.load(workspace.root, workspace.env))
    # With one of these, every probe would fail for the same reason.
    fatal = [*_settings(wiring), *_parser()]
    found = [*fatal, *_config(workspace), *_files(workspace), *_drop_ins(wiring, workspace)]
    return found if failures(fatal) else found + trial.run(wiring, workspace)


def _settings(wiring: Wiring) -> Iterator[Result]:
    for name, _, fault in wiring.files:
        if fault and name == layout.SETTINGS:
            yield Result("FAIL", name, f"Claude Code ignores it, hooks and all: {fault}", "Correct that.")
    if name := wiring.disabled_by:
        yield Result("FAIL", name, "disableAllHooks turns every guard off", "Remove that key.")


def _parser() -> Iterator[Result]:
    try:
        import_module("ast_grep_py")
    except Exception as error:
        folder = os.path.join(os.environ["HARNESS_CACHE_DIR"], "environments")
        remedy = f"Delete {folder} and run this again where the package index can be reached."
        yield Result("FAIL", "parser", describe(error), remedy)


def _config(workspace: Workspace) -> Iterator[Result]:
    for problem in workspace.config_problems:
        yield Result("FAIL", "config", problem, "Correct that. Until then the default applies there.")
    if off := sorted(rule for rule, severity in workspace.config.severity.items() if severity == "off"):
        yield Result("off", ", ".join(off), "switched off under [severity]")


def _files(workspace: Workspace) -> Iterator[Result]:
    """Hooks and rules are found by their files, so one that is gone is not missed by anything else."""
    installed = load_state(workspace.root / layout.MERGE_STATE).get("files", {})
    names = (name for name in installed if name.startswith(f"{layout.HOOKS}/"))
    if missing := [name for name in names if not (workspace.root / name).is_file()]:
        yield Result("FAIL", "files", f"missing: {', '.join(missing[:5])}", trial.RESTORE)
    for rule in catalogue.modules_in("rules") if workspace.config.project.is_jvm else ():
        try:
            import_module(f"runtime.rules.{rule}").check  # noqa: B018
        except Exception as error:
            yield Result("FAIL", rule.replace("_", "-"), describe(error), trial.RESTORE)


def _drop_ins(wiring: Wiring, workspace: Workspace) -> Iterator[Result]:
    """They are the team's programs, so they are looked at and never run."""
    custom = workspace.root / layout.CUSTOM_HOOKS
    if not custom.is_dir() or not workspace.config.hooks.get("drop_ins", True):
        return
    for program in drop_ins.programs_in(custom):
        remedy = "Move it into the folder of an event, such as PreToolUse/."
        yield Result("note", f"{layout.CUSTOM_HOOKS}/{program.name}", "no event runs it", remedy)
    for folder in sorted(path for path in custom.iterdir() if path.is_dir()):
        name, programs = f"{layout.CUSTOM_HOOKS}/{folder.name}", drop_ins.programs_in(folder)
        if programs and not wiring.hooks(folder.name):
            remedy = f"Name the folder after an event that {layout.SETTINGS} sends to the harness."
            # A folder of helpers is not named like an event.
            yield Result("FAIL" if folder.name[0].isupper() else "note", name, "no event runs it", remedy)
            continue
        for program in programs:
            if defect := drop_ins.defect(program):
                problem, _, remedy = defect.partition(". ")
                yield Result("FAIL", f"{name}/{program.name}", f"it {problem}", f"{remedy}.")
