"""Runs what the README shows."""

import re
import shutil
import textwrap

from tests.support import REPOSITORY
from tests.support.template import KINDS

README = (REPOSITORY / "README.md").read_text()
ORDER = "src/main/java/com/acme/shop/order/domain/Order.java"
CLASS = """package com.acme.shop.order.domain;

import java.time.*;

public class Order {
    private Instant cancelledAt;

%s}
"""


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", README)


def test_the_copier_commands_then_the_blocked_edit_then_the_commands_for_people(project, template):
    copier, _, for_people = (block.splitlines() for block in blocks("sh"))
    project.write(KINDS["maven"]).commit()
    for line in copier:
        done = project.run("sh", "-c", f"{line.replace('<url>', str(template.root))} --defaults")
        assert done.returncode == 0, done.stderr
        project.commit()

    bad, good = (CLASS % textwrap.indent(block, "    ") for block in blocks("java"))
    assert blocks("text")[0].strip() in project.after_edit(ORDER, bad).block
    assert project.after_edit(ORDER, good).silent

    for line in for_people:
        done = project.run("sh", "-c", line)
        assert done.returncode == 0, done.stdout + done.stderr


def test_the_install_script_sets_itself_up_in_a_fresh_clone(project, upstream):
    shutil.copytree(REPOSITORY / "scripts", upstream / "scripts")
    shutil.copy(REPOSITORY / "requirements-dev.txt", upstream.root)
    project.write(KINDS["node"]).commit()
    line = blocks("sh")[1].splitlines()[0].replace("path/to/project", str(project.root))

    done = upstream.commit().run("sh", "-c", f"{line} --defaults")

    assert done.returncode == 0, done.stderr
    assert "Harness on" in project.hook("SessionStart", source="startup").notice
    assert (upstream / ".venv/bin/scaffolder").exists()
