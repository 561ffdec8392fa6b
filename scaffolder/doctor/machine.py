"""Programs that parts of the harness need. The guards work without any of them."""

import re
import shutil
from collections.abc import Iterator

from runtime.selftest import Result
from scaffolder.doctor.installation import Installation
from scaffolder.github import workflow

# The first word of each command in a chain, unless it is a path.
_PROGRAM = re.compile(r"(?:^|&& )\(?(?:\w+=\w* )*(?!(?:cd|export|source|set|for|if) )([\w-]+)(?=[ )]|$)")


def check(installation: Installation) -> Iterator[Result]:
    wanted = {"claude": "Claude Code itself", "git": "updates, and protecting migrations"}
    if workflow.path(installation.root).exists():
        wanted["gh"] = "`scaffolder github`"
    if installation.context["jvm"] and not installation.env.get("JAVA_HOME"):
        wanted["java"] = "the build"
    wanted |= dict.fromkeys(_PROGRAM.findall(installation.verify), "the verify command")
    for program, purpose in wanted.items():
        if not shutil.which(program):
            yield Result("note", program, f"not on PATH; it is needed for {purpose}", f"Install {program}.")
