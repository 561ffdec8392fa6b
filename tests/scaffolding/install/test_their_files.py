import json

import pytest
import yaml

from scaffolder import merge, ownership, state
from tests.support.programs import OFFLINE
from tests.support.template import KINDS

MARKERS = "src/main/java/com/acme/shop/shared/ddd"
SHARED = {
    "CLAUDE.md": "\ufeff# Ours\r\n\r\nNo line end".encode(),
    "AGENTS.md": "# 규칙\n".encode("euc-kr"),
    ".gitignore": b"build/\r\n",
    ".claude/settings.json": b'{\r\n\t"model": "opus",\r\n\t"hooks": {"Stop": [{"hooks": []}]}\r\n}',
    ".mcp.json": b'{"mcpServers": {"own": {"command": "x"}}}',
}
UNTOUCHED = {
    ".copier-answers.yml": b"_src_path: gh:other/template\nverify: other\n",
    ".claude/harness.toml": b'profile = "strict"\n',
    ".claude/skills/sample/SKILL.md": b"my own skill\n",
    f"{MARKERS}/ValueObject.java": b"package com.acme.shop.shared.ddd;\npublic @interface ValueObject {}\n",
}
SKILL = "template/.claude/skills/sample"


def test_nothing_of_theirs_is_lost_by_overwrite_or_by_a_later_update(upstream, project):
    upstream.write({f"{SKILL}/SKILL.md": "ours\n", f"{SKILL}/notes.md": "ours\n"}).commit()
    project.write({**KINDS["maven"], **SHARED, **UNTOUCHED}).commit()
    done = upstream.copy_into(project, "--overwrite")
    assert done.returncode == 0, done.stderr
    assert "copier update --trust -a .copier-answers.harness.yml" in done.stdout
    assert json.loads(project.read(".claude/settings.json"))["hooks"]["Stop"][0] == {"hooks": []}
    assert yaml.safe_load(project.read(".copier-answers.harness.yml"))["verify"] != "other"

    project.commit()
    upstream.write({f"{SKILL}/SKILL.md": "newer\n", "template/.claude/added.md": "new\n"})
    upstream.replace(
        "template/{% yield folder from java_markers %}{{ folder }}{% endyield %}/ValueObject.java.jinja",
        "immutable",
        "fixed",
    ).commit()
    done = upstream.scaffolder(project, "update")
    assert done.returncode == 0, done.stderr

    files = project.snapshot()
    assert files[".claude/added.md"] == b"new\n"
    assert {name: files[name] for name in UNTOUCHED} == UNTOUCHED
    assert ".claude/skills/sample/notes.md" not in files
    undone = files | {
        path: text for path, text, _ in merge.undo(project.root, state.load(project.root).shared)
    }
    assert {name: undone[name] for name in SHARED} == SHARED
    assert undone[".gitattributes"] is None


def test_an_agents_file_goes_on_being_read(template, project):
    project.write({**KINDS["node"], "AGENTS.md": "Use tabs.\n"})
    template.install_in(project)
    assert project.read("CLAUDE.md").startswith("@AGENTS.md\n")
    assert ("CLAUDE.md", None, False) in merge.undo(project.root, state.load(project.root).shared)


def test_claude_md_may_be_a_link_to_agents_md(template, project):
    project.write({**KINDS["node"], "AGENTS.md": "Use tabs.\n"})
    (project / "CLAUDE.md").symlink_to("AGENTS.md")
    template.install_in(project)
    assert (project / "CLAUDE.md").is_symlink()
    text = project.read("AGENTS.md")
    assert text.startswith("Use tabs.\n")
    assert (text.count("harness:begin"), "Small steps" in text, "@AGENTS.md" in text) == (1, True, False)


def test_a_link_out_of_the_project_is_refused(template, project, tmp_path):
    (tmp_path / "dotfiles").mkdir()
    (project / ".claude").symlink_to(tmp_path / "dotfiles")
    done = template.scaffolder(project, "init", "--defaults")
    assert (done.returncode, "leads out of the project" in done.stderr) == (2, True)
    assert list((tmp_path / "dotfiles").iterdir()) == []


@pytest.mark.parametrize(
    ("ours", "existing", "kept"),
    [
        (".claude/skills/a/SKILL.md", ".claude/commands/a.md", [".claude/skills/a"]),
        (".claude/skills/a/SKILL.md", ".claude/skills/ab", []),
        ("src/main/java/p/A.java", "src/main/kotlin/p/A.kt", ["src/main/java/p/A.java"]),
        ("src/main/java/p/A.java", "src/main/java/q/A.java", []),
    ],
)
def test_we_add_nothing_that_would_shadow_or_redeclare_theirs(ours, existing, kept):
    assert ownership.theirs([ours], [], lambda path: path == existing) == kept


KILLED_WHILE_WRITING = """
import os, signal, sys
from scaffolder.cli import main
victim = sys.argv.pop()
def watch(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith(victim):
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
main()
"""


def test_an_install_that_is_killed_again_and_again_ends_like_any_other(template, project, tmp_path):
    theirs = {**KINDS["node"], **SHARED}
    project.write(theirs)
    command = ("python", "-c", KILLED_WHILE_WRITING, "init", "--defaults")
    for victim in ("harness-state.json", "runtime/start.py", "/.gitignore", "/.copier-answers.yml"):
        assert project.run(*command, victim, env={"PYTHONPATH": str(template.root)}).returncode == -9
    template.install_in(project)

    undisturbed = type(project)(tmp_path / "other" / "project", project.env).write(theirs)
    template.install_in(undisturbed)
    assert project.snapshot() == undisturbed.snapshot()


def test_an_install_that_is_killed_between_two_build_files_edits_each_once(template, project, tmp_path):
    theirs = KINDS["gradle"] | KINDS["maven"]
    undisturbed = type(project)(tmp_path / "other" / "project", project.env).write(theirs)
    template.install_in(undisturbed)

    command = ("python", "-c", KILLED_WHILE_WRITING, "init", "--defaults", "/build.gradle")
    assert project.write(theirs).run(*command, env={"PYTHONPATH": str(template.root)}).returncode == -9
    assert "tomlj" in project.read("pom.xml")
    template.install_in(project)

    for name in ("build.gradle", "pom.xml"):
        assert project.read(name) == undisturbed.read(name)
    assert state.required(project.root).shared == state.required(undisturbed.root).shared


def test_without_the_parser_the_install_completes_and_says_what_to_run(template, project, tmp_path):
    env = OFFLINE | {"HARNESS_CACHE_DIR": str(tmp_path / "cache")}
    done = template.scaffolder(project.write(KINDS["maven"]), "init", "--defaults", env=env)
    assert done.returncode == 0, done.stderr
    assert "could not be installed" in done.stdout
    assert "run `.claude/hooks/harness baseline`" in done.stdout
    assert (project / ".copier-answers.yml").exists()


def test_the_advice_on_ignored_files_adds_all_of_ours_and_nothing_private(template, project):
    private = {".mcp.json": '{"mcpServers": {"a": {"env": {"TOKEN": "1"}}}}', ".claude/settings.json": "{}"}
    project.write({**KINDS["gradle"], **private, ".gitignore": ".claude/\n.mcp.json\n"}).commit()

    said = template.install_in(project, "-d", "postgres_mcp=true")

    (advice,) = (line for line in said.splitlines() if line.startswith("  git add"))
    assert "move anything private from .claude/settings.json" in said
    assert project.run("sh", "-c", advice).returncode == 0
    assert project.commit().git("ls-files", "--others").split() == [".mcp.json"]
    assert ".claude/harness-baseline.txt" in project.git("ls-files").split()
