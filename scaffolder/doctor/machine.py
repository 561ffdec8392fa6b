"""Programs that parts of the harness need. The guards work without any of them."""

import re
import shutil
from collections.abc import Iterator

from runtime.selftest import Result
from scaffolder.doctor.installation import Installation
from scaffolder.github import workflow


def check(installation: Installation) -> Iterator[Result]:
    wanted = {"claude": "Claude Code itself", "git": "updates, and protecting migrations"}
    if workflow.path(installation.root).exists():
        wanted["gh"] = "`scaffolder github`"
    if installation.context["jvm"] and not installation.env.get("JAVA_HOME"):
        wanted["java"] = "the build"
    if first := re.match(r"(?!cd\b)([\w-]+)(?: |$)", installation.context["verify"]):
        wanted[first[1]] = "the verify command"
    for program, purpose in wanted.items():
        if not shutil.which(program):
            yield Result("note", program, f"not on PATH; it is needed for {purpose}", f"Install {program}.")
