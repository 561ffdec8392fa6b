"""`scaffolder detect`, as a user runs it."""

import json

FILES = {
    "pom.xml": "<project><artifactId>shop</artifactId></project>",
    "src/main/java/com/acme/model/Order.java": "package com.acme.model;",
    "src/main/java/com/acme/application/Checkout.java": "package com.acme.application;",
}


def test_json(project):
    before = project.write(FILES).snapshot()
    found = json.loads(project.run("scaffolder", "detect", "--json").stdout)
    assert (found["type"], found["verify"], found["base_package"]) == ("java", "mvn verify", "com.acme")
    assert found["jvm"]["modules"][0]["source_folders"] == ["src/main/java"]
    assert project.snapshot() == before


def test_text_shows_the_evidence(project):
    shown = project.write(FILES).run("scaffolder", "detect", project.root, cwd=project.root.parent).stdout
    assert "Proposed      domain: com.acme.model..\nEvidence      pom.xml: a Maven build\n" in shown


def test_an_unknown_verify_command_is_a_marked_todo(project):
    assert "Verify        TODO" in project.write({"notes.txt": ""}).run("scaffolder", "detect").stdout


def test_a_missing_folder_is_an_error(project):
    done = project.run("scaffolder", "detect", "nowhere")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("error: nowhere is not a folder.")
