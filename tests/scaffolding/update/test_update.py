import json
import re
import shutil

import yaml

from tests.support.project import Project
from tests.support.template import KINDS

LINES = "".join(f"line {number}\n" for number in range(20))
PRINCIPLES = "scaffolder/fragments/claude-md/20-principles.md.jinja"
SETTINGS = "scaffolder/fragments/settings/90-sample.json.jinja"
MARKER = "src/main/java/com/acme/shop/shared/ddd/ValueObject.java"
UPSTREAM_MARKER = (
    "template/{% yield folder from java_markers %}{{ folder }}{% endyield %}/ValueObject.java.jinja"
)


def update(project, *options):
    return project.run("copier", "update", "--trust", *options)


def test_upstream_changes_arrive_and_theirs_stay(upstream, tmp_path, base_env):
    """In a subdirectory of a repository with autocrlf, and with a skills folder that is a link."""
    names = ("both", "changed", "removed", "deleted")
    upstream.write({f"template/.claude/{name}.md": LINES for name in names})
    upstream.write({"template/.claude/skills/linked/SKILL.md": LINES})
    upstream.write({SETTINGS: '{"env": {"CHANGED": "1", "REMOVED": "1", "TUNED": "1"}}'}).commit()
    top = Project(tmp_path / "top [1]", base_env).write({"README.md": "x"}).commit()
    top.git("config", "core.autocrlf", "true")
    project = Project(top / "apps/샵", base_env).write({**KINDS["node"], "skills/own/SKILL.md": "own\n"})
    (project / ".claude").mkdir()
    (project / ".claude/skills").symlink_to("../skills")
    assert upstream.scaffolder(project, "init", "--defaults").returncode == 0

    project.replace(".claude/both.md", "line 1\n", "mine\n")
    project.replace("CLAUDE.md", "**Small steps.**", "**Tiny steps.**")
    project.replace(".claude/settings.json", '"TUNED": "1"', '"TUNED": "9", "OWN": "x"')
    (project / ".claude/deleted.md").unlink()
    (project / "AGENTS.md").unlink()
    theirs = {
        ".claude/later.md": "mine\n",
        "skills/later/SKILL.md": "mine\n",
        ".claude/harness.toml": "# mine\n",
    }
    project.write(theirs).commit()
    shutil.rmtree(project / ".claude/hooks")
    project.git("checkout", ".")
    assert "\r" not in project.read(".claude/hooks/harness")
    top.write({"elsewhere.txt": "uncommitted"})

    for name in ("both.md", "changed.md", "deleted.md", "skills/linked/SKILL.md"):
        upstream.replace(f"template/.claude/{name}", "line 18\n", "new\n")
    (upstream / "template/.claude/removed.md").unlink()
    added = ("added.md", "later.md", "skills/later/SKILL.md", "skills/later/notes.md")
    upstream.write({f"template/.claude/{name}": "ours\n" for name in added})
    upstream.write({SETTINGS: '{"env": {"CHANGED": "2", "TUNED": "1", "ADDED": "1"}}'})
    upstream.replace(PRINCIPLES, "is not proof", "proves nothing").commit()
    done = update(project, "-d", "verify=make all")
    assert done.returncode == 0, done.stdout + done.stderr

    new = LINES.replace("line 18\n", "new\n")
    texts = {name: content.decode().replace("\r\n", "\n") for name, content in project.snapshot().items()}
    assert texts[".claude/both.md"] == new.replace("line 1\n", "mine\n")
    assert texts[".claude/changed.md"] == texts["skills/linked/SKILL.md"] == new
    assert texts[".claude/added.md"] == "ours\n"
    assert not texts.keys() & {
        ".claude/removed.md",
        ".claude/deleted.md",
        "AGENTS.md",
        "skills/later/notes.md",
    }
    assert {name: texts[name] for name in theirs} == theirs
    assert all(text in texts["CLAUDE.md"] for text in ("Tiny steps", "proves nothing", "make all"))
    assert 'verify = "make all"' in texts[".claude/hooks/project.toml"]
    env = json.loads(texts[".claude/settings.json"])["env"]
    assert {"CHANGED": "2", "TUNED": "9", "OWN": "x", "ADDED": "1"}.items() <= env.items()
    assert "REMOVED" not in env
    kept = yaml.safe_load(texts[".copier-answers.yml"])["kept_paths"]
    assert kept == [".claude/later.md", ".claude/skills/later"]
    assert project.git("ls-files", "--unmerged") == ""

    project.commit()
    upstream.write({"template/.claude/later.md": "newer\n"})
    (upstream / "template/.claude/changed.md").unlink()
    shutil.rmtree(upstream / "template/.claude/skills/later")
    upstream.commit()
    done = upstream.scaffolder(project, "update")
    assert done.returncode == 0, done.stdout + done.stderr
    assert [project.read(name).strip() for name in (".claude/later.md", "skills/later/SKILL.md")] == [
        "mine"
    ] * 2
    assert not (project / ".claude/changed.md").exists()


def test_the_runtime_is_merged_like_the_files_that_copier_renders(upstream, project):
    runtime = ".claude/hooks/runtime"
    names = ("both", "changed", "removed", "deleted", "kept")
    upstream.write({f"template/{runtime}/{name}.txt": LINES for name in names}).commit()
    upstream.install_in(project.write(KINDS["node"]))
    project.replace(f"{runtime}/both.txt", "line 1\n", "mine\n")
    project.replace(".copier-answers.yml", "kept_paths: []", f"kept_paths: [{runtime}/kept.txt]")
    (project / runtime / "deleted.txt").unlink()
    project.commit()
    new = LINES.replace("line 18\n", "new\n")
    upstream.write({f"template/{runtime}/{name}.txt": new for name in (*names, "added")})
    (upstream / f"template/{runtime}/removed.txt").unlink()
    upstream.commit()

    done = update(project)
    assert done.returncode == 0, done.stdout + done.stderr
    assert {path.stem: path.read_text() for path in (project / runtime).glob("*.txt")} == {
        "both": new.replace("line 1\n", "mine\n"),
        "changed": new,
        "added": new,
        "kept": LINES,
    }


def test_conflicts_are_listed_and_fail_the_update(installed, upstream):
    project = installed("gradle", upstream)
    event = MARKER.replace("ValueObject", "DomainEvent")
    project.replace(MARKER, "An immutable value", "Our value")
    project.replace(event, "Something", "Our fact")
    project.replace("CLAUDE.md", "**Small steps.**", "**Tiny steps.**")
    project.replace(".claude/settings.json", '"timeout": 10\n', '"timeout": 11\n')
    project.replace(".claude/hooks/runtime/layout.py", "Where the harness", "Where our harness")
    project.commit()
    upstream.replace(UPSTREAM_MARKER, "An immutable value", "A value")
    (upstream / UPSTREAM_MARKER.replace("ValueObject", "DomainEvent")).unlink()
    upstream.replace("template/.claude/hooks/runtime/layout.py", "Where the harness", "Where it")
    upstream.replace("scaffolder/fragments/settings/10-hooks.json.jinja", 'End": 10', 'End": 12')
    upstream.replace(PRINCIPLES, "**Small steps.**", "**Short steps.**").commit()

    done = upstream.scaffolder(project, "update")
    assert done.returncode == 1, done.stderr
    listed = done.stdout.partition("Conflicts to resolve")[2]
    for name in (MARKER, event, "CLAUDE.md", ".claude/settings.json", ".claude/hooks/runtime/layout.py"):
        assert f"\n  {name}: " in listed
    assert "Our fact" in project.read(event)
    assert "Our value" in project.read(MARKER)
    assert (
        json.loads(project.read(".claude/settings.json"))["hooks"]["SessionEnd"][0]["hooks"][0]["timeout"]
        == 11
    )

    project.git("checkout", "--theirs", ".claude/hooks/runtime/layout.py")
    follow_up = listed.partition("Once they are resolved, run `")[2].partition("`")[0]
    assert "--adopt" in follow_up
    assert project.run("sh", "-c", follow_up).returncode == 0


def test_a_new_rule_does_not_turn_the_build_red_nor_hide_new_debt(upstream, project):
    rule = "template/.claude/hooks/runtime/rules/domain_random.py"
    source = upstream.read(rule)
    (upstream / rule).unlink()
    upstream.commit()
    domain = "src/main/java/com/acme/shop/order/domain"
    code = "package com.acme.shop.order.domain;\nclass %s { Object value = %s; }\n"
    project.write({**KINDS["maven"], f"{domain}/Dice.java": code % ("Dice", "Math.random()")})
    assert upstream.scaffolder(project, "init", "--defaults").returncode == 0
    project.write({f"{domain}/Stamp.java": code % ("Stamp", "java.time.Instant.now()")}).commit()
    upstream.write({rule: source}).commit()

    done = update(project)
    assert done.returncode == 0, done.stdout + done.stderr
    findings = json.loads(project.harness("check", "--format", "json").stdout)["findings"]
    assert [found["rule"] for found in findings] == ["domain-clock"]
    assert "domain-random" in project.read(".claude/harness-baseline.txt")


def test_a_dry_run_reports_and_writes_nothing(installed, upstream):
    project = installed("node", upstream)
    upstream.write({"template/.claude/added.md": "new\n"}).commit()
    before = project.snapshot()
    done = upstream.scaffolder(project, "update", "--dry-run")
    assert done.returncode == 0, done.stderr
    assert "added       .claude/added.md" in done.stdout
    assert project.snapshot() == before


KILLED_WHILE_OVERWRITING = """
import os, signal, sys
from scaffolder.cli import main
def watch(event, arguments):
    if event == "os.chdir" and "new_copy" in str(arguments[0]):
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
main()
"""


def test_a_killed_update_is_finished_by_a_rerun(installed, upstream, tmp_path):
    project = installed("node", upstream)
    launcher = project.read(".claude/hooks/harness") + "# mine\n"
    project.write({".claude/hooks/harness": launcher}).commit()
    upstream.write({"template/.claude/added.md": "new\n"}).commit()
    killed = project.run("python", "-c", KILLED_WHILE_OVERWRITING, "update", env={"TMPDIR": str(tmp_path)})
    assert killed.returncode == -9
    assert "# mine" not in project.read(".claude/hooks/harness")

    done = upstream.scaffolder(project, "update")
    assert done.returncode == 0, done.stderr
    assert (project.read(".claude/hooks/harness"), project.read(".claude/added.md")) == (launcher, "new\n")


def test_a_changed_base_package_moves_the_markers_but_not_onto_theirs(installed, upstream):
    moved = MARKER.replace("acme/shop", "acme")
    user, uses = "src/main/java/Money.java", "import com.acme.shop.shared.ddd.ValueObject;\nclass Money {}\n"
    project = installed("maven", upstream).write({moved: "mine\n", user: uses, "notes.md": uses}).commit()
    done = upstream.scaffolder(project, "update", "-d", "base_package=com.acme")
    assert done.returncode == 1, done.stdout + done.stderr
    assert re.findall(r"(\S+): imports markers from com.acme.shop.shared.ddd,", done.stdout) == [user]
    assert not (project / MARKER).parent.exists()
    assert project.read(moved.replace("ValueObject", "DomainEvent")).startswith(
        "package com.acme.shared.ddd;"
    )
    assert project.read(moved) == "mine\n"
    assert project.git("ls-files", "--unmerged") == ""
    assert yaml.safe_load(project.read(".copier-answers.yml"))["kept_paths"] == [moved]
