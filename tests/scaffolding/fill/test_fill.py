"""`scaffolder fill`, with the real client on the scripted API."""

import json

import pytest

from scaffolder.fill.evidence import Citation, Material
from scaffolder.fill.repository import Repository
from tests.support.client import structured
from tests.support.project import Project
from tests.support.terminal import ENTER, at_terminal

README = "# Tea shop\n\nRun `make serve`.\nIt listens on port 8080.\n"
TOKEN = "ghp_" + "a1B2" * 9
SETTINGS = """db:
  password: CANARY
  clientSecret: |
    CANARY
env:
  - name: DB_PASSWORD
    value: CANARY
<password>CANARY</password>
"""


def item(number, text, quote="Run `make serve`.", path="README.md", reason=""):
    return {"item": number, "text": text, "evidence": [{"path": path, "quote": quote}], "reason": reason}


def test_it_fills_what_the_repository_supports_and_leaves_every_other_byte(project, client_in):
    def document(run):
        lines = [
            b"\xef\xbb\xbf# Caf\xe9",
            b"- Run: " + run,
            b"- Port: TODO",
            b"TODO: owner",
            b"TODO: plan",
            b"\tx ",
        ]
        return b"\r\n".join(lines)

    project.write({"AGENTS.md": document(b"TODO"), "README.md": README})
    (project / "CLAUDE.md").symlink_to("AGENTS.md")
    items = [
        item(1, "`make serve`로 실행"),
        item(2, "9090"),
        item(3, "", reason="No owner is named."),
        item(9, "x"),
    ]

    def run(keys):
        command = at_terminal(["scaffolder", "fill"], [("(y/N)", keys + ENTER)])
        return client_in(project).run(command, [structured(items=items)])

    declined = run("")
    assert "-- Run: TODO\n+- Run: `make serve`로 실행\n" in declined.stdout
    assert (project / "CLAUDE.md").read_bytes() == document(b"TODO")
    done = run("y")

    assert done.status == 0, done.stdout
    assert (project / "AGENTS.md").read_bytes() == document("`make serve`로 실행".encode())
    assert (project / "CLAUDE.md").is_symlink()
    for said in (
        "from README.md: Run",
        "'9090' is in none",
        "No owner is named.",
        "left it out",
        "Filled 1 of 4",
    ):
        assert said in done.stdout


def test_no_secret_reaches_the_model_even_if_it_asks(project, client_in, tmp_path):
    hidden = [
        *(".env", "app/.env.production", "prod.env", "tls/server.key", "config/secrets/db.yml", "id_ed25519"),
        *("ignored.txt", "forced.txt", "app/nested.txt", "denied/plan.txt", "encrypted.txt", ".npmrc"),
    ]
    rules = {
        ".gitignore": "ignored.txt\nforced.txt\n",
        "app/.gitignore": "nested.txt\n",
        ".gitattributes": "encrypted.txt filter=git-crypt\n",
        ".claude/settings.json": '{"permissions": {"deny": ["Read(./denied/**)"]}}',
    }
    sent = {
        "README.md": README,
        "app.yml": f"port: 8080\nci: {TOKEN}\n{SETTINGS}",
        "db.yml": "kind: Secret\na: CANARY",
    }
    project.write(dict.fromkeys(hidden, "CANARY") | rules | sent | {f"src/{n}.py": "" for n in range(30)})
    project.write({"CLAUDE.md": f"TODO: how to run\n{TOKEN}\n@{project / '.env'}\n", "swapped/a.txt": ""})
    (tmp_path / "a.txt").write_text("CANARY")
    (project / "outside.txt").symlink_to(tmp_path / "a.txt")
    (project / "inside.txt").symlink_to(".env")
    project.commit().git("add", "--force", "forced.txt")
    (project / "swapped").rename(project / "moved")
    (project / "swapped").symlink_to(tmp_path)
    wanted = [
        *hidden,
        *sent,
        "outside.txt",
        "inside.txt",
        "swapped/a.txt",
        "../a.txt",
        str(tmp_path / "a.txt"),
    ]
    before = project.snapshot()

    steps = [structured(files=wanted), structured(items=[item(1, "`make serve`")])]
    done = client_in(project).run(["scaffolder", "fill", "--dry-run"], steps)

    assert (done.status, project.snapshot()) == (0, before), done.stderr
    assert "+`make serve`" in done.stdout
    assert "ci: [secret]" in done.told()[1]
    assert not any(secret in json.dumps(done.requests) + done.stdout for secret in ("CANARY", TOKEN))


@pytest.mark.parametrize("git", ["none", "no commit", "above"])
def test_ignored_files_are_left_out_with_or_without_git(tmp_path, base_env, git):
    project = Project(tmp_path / "top [1]/가게", base_env)
    project.write({".gitignore": "\ufeff*.log\r\n", "a.log": "x", "node_modules/a.js": "x", "읽기.md": "x"})
    if git != "none":
        project.git("init", "-q", ".." if git == "above" else ".")
    assert Repository(project.root).names == ["읽기.md", ".gitignore"]


@pytest.mark.parametrize(
    ("text", "citations", "objection"),
    [
        ("Run `make serve` on 8080.", [("README.md", "serve`. It  listens")], ""),
        ("Code is in `src/shop/`.", [("src/shop/", "")], ""),
        ("1. Start it", [("README.md", "make serve")], ""),
        ("Run it.", [], "cited no evidence"),
        ("Run it.", [("README.md", "make start")], "quotation is not in README.md"),
        ("Run it.", [("README.md", "a")], "too short"),
        ("Run it.", [("README.md", "")], "quoted nothing"),
        ("Run it.", [("src/shop/a.py", "make serve")], "was not given"),
        ("See lib.", [("lib", "")], "not among the files"),
        ("Run `make deploy`.", [("README.md", "make serve")], "'deploy' is in none"),
        ("Port 808.", [("README.md", "port 8080")], "'808' is in none"),
        ("See https://tea.example.", [("README.md", "Tea shop")], "is in none"),
        ("TODO: ask", [("README.md", "Tea shop")], "another TODO"),
        ("Use [secret]", [("README.md", "Tea shop")], "a secret"),
    ],
)
def test_evidence_is_checked(text, citations, objection):
    material = Material(["README.md", "src/shop/a.py"], {"README.md": README})
    found = material.objection(text, [Citation(*citation) for citation in citations])
    assert objection in found if objection else found == ""


def test_our_own_item_is_filled_and_survives_updates(project, upstream, client_in):
    project.write({"README.md": README, "shop.rb": "puts 1\n"}).commit()
    assert upstream.scaffolder(project, "init", "--defaults").returncode == 0
    steps = [structured(items=[item(1, "make serve")])]

    done = client_in(project).run(["scaffolder", "fill", "--yes"], steps)

    assert "scaffolder update -d 'verify=make serve'" in done.stdout, done.stderr
    filled = project.commit().read("CLAUDE.md")
    assert "```sh\nmake serve\n```" in filled
    assert project.run("scaffolder", "fill").stdout == "CLAUDE.md has no TODO items.\n"
    upstream.replace(
        "scaffolder/fragments/claude-md/20-principles.md.jinja", "is not proof", "proves nothing"
    )
    upstream.commit()
    for options in ([], ["-d", "verify=make serve"]):
        updated = project.run("copier", "update", "--trust", *options)
        assert updated.returncode == 0, updated.stderr
        assert project.commit().read("CLAUDE.md") == filled.replace("is not proof", "proves nothing")


def test_an_edit_made_while_the_model_works_is_not_overwritten(project, tmp_path):
    result = {"type": "result", "structured_output": {"items": [item(1, "`make serve`")]}}
    (tmp_path / "claude").write_text(
        f"#!/bin/sh\necho mine >> '{project / 'CLAUDE.md'}'\necho '{json.dumps(result)}'\n"
    )
    (tmp_path / "claude").chmod(0o755)
    project.write({"CLAUDE.md": "TODO: run\n", "README.md": README})

    done = project.run("scaffolder", "fill", "--yes", env={"PATH": f"{tmp_path}:{project.env['PATH']}"})

    assert "changed meanwhile" in done.stderr
    assert project.read("CLAUDE.md") == "TODO: run\nmine\n"


def test_a_claude_md_that_leads_outside_is_not_read(project, tmp_path):
    (tmp_path / "private.md").write_text("TODO: run\n")
    (project / "CLAUDE.md").symlink_to(tmp_path / "private.md")
    assert "leads out of the project" in project.run("scaffolder", "fill", "--dry-run").stderr


def test_a_model_failure_changes_nothing(project, client_in):
    before = project.write({"CLAUDE.md": "TODO: run\n", "README.md": README}).snapshot()

    done = client_in(project).run(["scaffolder", "fill", "--yes"], [{"http": 401, "repeat": True}])

    assert (done.status, project.snapshot()) == (2, before)
    assert "Sign in" in done.stderr
    assert "CLAUDE.md was not changed." in done.stderr


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, ["-y"], "has no CLAUDE.md"),
        ({"CLAUDE.md": "TODO\n"}, [], "Pass --yes"),
        ({"CLAUDE.md": "TODO\n" * 51}, ["-y"], "51 TODO items, and the limit is 50"),
        ({"CLAUDE.md": "TODO\n", ".claude/settings.json": "{"}, ["-y"], ".claude/settings.json is not valid"),
    ],
)
def test_refusals(project, files, options, message):
    done = project.write(files).run("scaffolder", "fill", *options)
    assert done.returncode == 2
    assert message in done.stderr
