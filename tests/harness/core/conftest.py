import textwrap

import pytest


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
