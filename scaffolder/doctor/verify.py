"""Whether the hooks have a verify command, and the one that CLAUDE.md names."""

import shlex
from collections.abc import Iterator

from runtime import layout
from runtime.selftest import Result
from scaffolder import answers
from scaffolder.doctor.installation import Installation


def check(installation: Installation) -> Iterator[Result]:
    line, answer = installation.verify, installation.context["verify"]
    update = f"Commit, then run: {answers.update_command(installation.answers_file)} -d"
    if not line and not answer:
        detail = "the hooks know no verify command, and do not read one from CLAUDE.md"
        yield Result("note", "verify", detail, f"{update} verify='...'")
    elif line and line != answer:
        detail = f"CLAUDE.md and the permissions do not have the command that {layout.CONFIG} sets"
        yield Result("note", "verify", detail, f"{update} verify={shlex.quote(line)}")
