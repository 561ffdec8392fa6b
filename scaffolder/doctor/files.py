"""What editors, archives and git do to the harness's files."""

import os
import re
import shlex
from codecs import BOM_UTF8
from collections.abc import Iterator

from runtime import git, layout
from runtime.extensions.drop_ins import programs_in
from runtime.files import read_text
from runtime.selftest import Result
from scaffolder import ignored
from scaffolder.doctor.installation import Installation
from scaffolder.update import journal


def run_bits(installation: Installation) -> Iterator[Result]:
    root = installation.root
    if (root / layout.LAUNCHER).is_file() and not os.access(root / layout.LAUNCHER, os.X_OK):
        detail = "it is not executable, so its commands cannot be run"
        yield Result("FAIL", layout.LAUNCHER, detail, f"chmod +x {layout.LAUNCHER}")
    drop_ins = (
        path for folder in (root / layout.CUSTOM_HOOKS).glob("[A-Z]*/") for path in programs_in(folder)
    )
    programs = [layout.LAUNCHER, *(path.relative_to(root).as_posix() for path in drop_ins)]
    for entry in git.paths(root, "ls-files", "-z", "--stage", "--", *programs) or []:
        if entry.startswith("100644"):
            name = entry.partition("\t")[2]
            remedy = f"git update-index --chmod=+x -- {shlex.quote(name)}"
            yield Result("FAIL", name, "git has it without its run bit, and so will every clone", remedy)


def line_ends(installation: Installation) -> Iterator[Result]:
    launcher = installation.root / layout.LAUNCHER
    if launcher.is_file() and (b"\r\n" in (content := launcher.read_bytes()) or content.startswith(BOM_UTF8)):
        remedy = "Save it with LF and no BOM, and keep the harness's lines in .gitattributes."
        yield Result("FAIL", layout.LAUNCHER, "sh cannot read it with CRLF line ends or a BOM", remedy)


def conflicts(installation: Installation) -> Iterator[Result]:
    root = installation.root
    for name in installation.paths:
        text = read_text(root / name)
        if (marker := re.search(r"(?m)^<{7} ", text)) and re.search(r"(?m)^>{7} ", text):
            line = text.count("\n", 0, marker.start()) + 1
            remedy = f"{layout.LAUNCHER} baseline" if name == layout.BASELINE else "Resolve the conflict."
            yield Result("FAIL", name, f"conflict markers at line {line}", remedy)
        if (root / f"{name}.rej").exists():
            remedy = "Make the changes that you still want by hand, and delete it."
            yield Result("FAIL", f"{name}.rej", "holds changes that an update could not merge", remedy)
    if git.top_level(root) and journal.unfinished(root):
        yield Result("FAIL", "update", "the last one did not finish", "scaffolder update")


def ignored_by_git(installation: Installation) -> Iterator[Result]:
    if not git.top_level(installation.root):
        detail = "this is no repository, so no migration is protected and there are no updates"
        yield Result("note", "git", detail, "git init")
    elif hidden := ignored.withheld_from_teammates(installation.root):
        detail = f"it ignores {len(hidden)} of the harness's files, so teammates and updates do not get them"
        yield Result("FAIL", "git", detail, ignored.add_command(installation.root, hidden))
