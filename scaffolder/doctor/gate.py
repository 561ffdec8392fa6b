"""Whether the project's build still runs the ArchUnit gate."""

from collections.abc import Iterator

from runtime.selftest import Result
from scaffolder import answers
from scaffolder.archunit import wiring
from scaffolder.detect import detect
from scaffolder.detect.result import build_of
from scaffolder.doctor.installation import Installation


def check(installation: Installation) -> Iterator[Result]:
    root, context = installation.root, installation.context
    if not context["jvm"]:
        return
    build, update = build_of(detect(root)), answers.update_command(installation.answers_file)
    if not context["archunit"]:
        advice = wiring.advice(root, build, context, update)
        yield Result(
            "note", "ArchUnit", "only the hooks check the rules", advice or f"{update} -d archunit=true"
        )
        return
    sources = (name for name in installation.state.files if name.startswith(f"{context['archunit_path']}/"))
    if gone := [name for name in sources if not (root / name).exists()]:
        remedy = f"Restore it from git, or turn the gate off: {update} -d archunit=false"
        yield Result("FAIL", "ArchUnit", f"{gone[0]} is missing", remedy)
    elif missing := wiring.missing(root, build, context):
        for name, lines in missing.items():
            yield Result("FAIL", "ArchUnit", f"{name} does not run the gate", f"Add to it:\n{lines}")
    elif not (build and build.archunit):
        remedy = "Restore the test dependency com.tngtech.archunit:archunit from git."
        yield Result("FAIL", "ArchUnit", "the build does not have the library", remedy)
    else:
        yield Result("ok", "ArchUnit", f"in the build; `{context['archunit_command']}` runs it")
