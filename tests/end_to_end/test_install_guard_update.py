"""The main job: stock Copier installs, the real client is stopped, and an update changes the rule."""

import json

from tests.support.client import write
from tests.support.template import KINDS

DOMAIN = "src/main/java/com/acme/shop/order/domain"
RULE = "template/.claude/hooks/runtime/rules/repository_interface.py"


def source(name, body=""):
    return f"package com.acme.shop.order.domain;\n\npublic class {name} {{\n{body}}}\n"


def test_install_guard_update(upstream, project, client_in):
    project.write({**KINDS["gradle"], "AGENTS.md": "Prices are in cents.\n"}).commit()
    done = upstream.copy_into(project)
    assert done.returncode == 0, done.stderr
    project.commit("install the harness")
    client = client_in(project)

    def write_class(name, body=""):
        session = client.session([write(project / DOMAIN / f"{name}.java", source(name, body))])
        assert session.status == 0, session.stderr
        (project / DOMAIN / f"{name}.java").unlink()
        return session

    session = write_class("Stamp", "    Object at = java.time.Instant.now();\n")
    instructions = json.dumps(session.requests[0]["body"])
    assert "Spring Boot 3.4.1" in instructions
    assert "Prices are in cents." in instructions
    assert f"{DOMAIN}/Stamp.java:4" in session.told()[1]
    assert "[domain-clock]" in session.told()[1]
    assert "[repository-interface]" not in write_class("OrderStore").told()[1]

    # The team rewords the rule's documentation, and upstream widens the same rule.
    local = RULE.removeprefix("template/")
    project.write({local: "# Reviewed by the architecture guild.\n" + project.read(local)}).commit()
    upstream.replace(RULE, 'endswith("Repository")', 'endswith(("Repository", "Store"))').commit()
    done = project.run("copier", "update", "--trust")
    assert done.returncode == 0, done.stdout + done.stderr

    assert project.read(local).startswith("# Reviewed by the architecture guild.\n")
    assert "[repository-interface]" in write_class("OrderStore").told()[1]
