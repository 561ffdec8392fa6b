import textwrap
from pathlib import Path

import pytest

from tests.support.project import Project


@pytest.fixture
def hooked(project):
    return project.add_hooks()


@pytest.fixture
def add_handler(hooked):
    """Adds a hook to the project's runtime, given the body of its `handle`."""

    def add(name, body, moment="every_event"):
        folder = f".claude/hooks/runtime/handlers/{moment}"
        head = "import os, time\nfrom runtime.events import Decision\ndef handle(event, workspace):\n"
        hooked.write({f"{folder}/{name}.py": head + textwrap.indent(textwrap.dedent(body), "    ")})
        (hooked / folder / "__init__.py").touch()

    return add


@pytest.fixture
def parsing(hooked, add_handler):
    """A project whose hooks say "parsed" if they have the parser."""
    add_handler("parses", "import ast_grep_py; return Decision(context='parsed')")
    return hooked


@pytest.fixture
def new_machine(parsing, tmp_path):
    parsing.env["HARNESS_CACHE_DIR"] = str(tmp_path / "cache [새]")
    return parsing


@pytest.fixture
def path_with(tmp_path):
    """A PATH with a shell and the given programs, each a path or the text of a script."""

    def make(**programs):
        folder = tmp_path / "bin"
        folder.mkdir()
        for name, program in {"sh": Path("/bin/sh"), **programs}.items():
            if isinstance(program, Path):
                (folder / name).symlink_to(program)
            else:
                Project(folder, {}).write_script(name, program)
        return {"PATH": str(folder)}

    return make
