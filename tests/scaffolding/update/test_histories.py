"""Updates of projects with a past: conflicts, interruptions, refactorings and other machines."""

import pytest
import yaml

from runtime.errors import HarnessError
from scaffolder import answers, rendering, state
from scaffolder.update import preflight
from tests.support.project import Project
from tests.support.template import KINDS

NOTE = "UNFINISHED-HARNESS-UPDATE.txt"
LAUNCHER = ".claude/hooks/harness"
MARKER = "template/{% yield folder from java_markers %}{{ folder }}{% endyield %}/ValueObject.java.jinja"


def update(project, *options, status=0):
    done = project.run("copier", "update", "--trust", "--quiet", *options)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stdout + done.stderr
    return done.stdout + done.stderr


def append(project, name, text):
    return project.write({name: project.read(name) + text})


def stored(project):
    return yaml.safe_load(project.read(".copier-answers.yml"))


def edited(project):
    files = state.load(project.root).files
    return [path for path, ours in files.items() if state.digest((project / path).read_bytes()) != ours]


@pytest.mark.parametrize("kind", ["gradle", "kotlin", "python"])
def test_we_know_our_version_of_each_file_without_copier(installed, template, monkeypatch, kind):
    project = installed(kind)
    monkeypatch.setattr(rendering, "BUNDLE", template.root)
    files = rendering.template_files(rendering.context_of(stored(project)))
    assert {path: state.digest(text) for path, text in files.items()} == state.load(project.root).files


def test_an_abandoned_conflict_and_then_a_resolved_one_leave_no_trace(installed, upstream):
    project = append(installed("node", upstream), LAUNCHER, "# mine\n").commit()
    added = ".claude/hooks/runtime/added.py"
    append(upstream, f"template/{LAUNCHER}", "# ours\n").write({f"template/{added}": "A = 1\n"}).commit()
    update(project, status=1)
    project.git("reset", "--hard")

    update(project.commit("with the new file that the reset left"), status=1)
    project.git("checkout", "--theirs", LAUNCHER)
    assert stored(project)["kept_paths"] == []
    assert added in state.load(project.root).files
    assert edited(project) == []


def test_files_that_an_ide_moved_to_a_new_base_package_stay_ours(installed, upstream):
    project = installed("maven", upstream)
    for name, content in project.snapshot().items():
        if name.startswith("src/"):
            (project / name).unlink()
            project.write(
                {name.replace("acme/shop", "acme/store"): content.replace(b"acme.shop", b"acme.store")}
            )
    append(upstream, MARKER, "// newer\n").commit()
    update(project.commit(), "-d", "base_package=com.acme.store")
    assert project.read("src/main/java/com/acme/store/shared/ddd/ValueObject.java").endswith("// newer\n")
    assert (stored(project)["kept_paths"], edited(project), project.git("ls-files", "--unmerged")) == (
        [],
        [],
        "",
    )


def test_a_new_project_type_is_detected_and_an_answer_changed_by_hand_applies(installed):
    project = installed("python").write(KINDS["maven"])
    project.write(
        {".copier-answers.yml": answers.amend(project.read(".copier-answers.yml"), verify="make all")}
    )
    update(project.commit(), "-d", "project_type=java")
    expected = {
        "base_package": "com.acme.shop",
        "build_tool": "maven",
        "archunit": True,
        "verify": "make all",
    }
    assert expected.items() <= stored(project).items()
    assert (project / "src/main/java/com/acme/shop/shared/ddd/ValueObject.java").exists()
    assert "archunit" in project.read("pom.xml")
    assert 'verify = "make all"' in project.read(".claude/hooks/project.toml")


def test_a_bad_answer_is_refused_before_stock_copier_writes(installed):
    project = installed("node")
    assert "is not a package name" in update(project, "-d", "base_package=com.my-shop", status=1)
    assert project.git("status", "--porcelain") == ""
    with pytest.raises(HarnessError, match="Did you mean 'verify'"):
        preflight.check(project.root, ".copier-answers.yml", {"verfy": "make"})


def test_an_interrupted_update_says_so_and_is_not_built_upon(installed, template):
    project = installed("node")
    before = (template / "scaffolder/task.py", "before", ".copier-answers.yml", "{}")
    assert project.run("python", "-I", *before).returncode == 0
    assert NOTE in project.git("status", "--porcelain")
    assert "git stash --include-untracked" in project.read(NOTE)

    commit = project.commit("as Copier advises").git("log", "-1", "--format=%h").strip()
    with pytest.raises(HarnessError, match=f"git revert {commit}"):
        preflight.check(project.root, ".copier-answers.yml", {})


def test_an_update_that_was_interrupted_after_it_unwired_the_gate_starts_again(installed, upstream):
    project = installed("maven", upstream)
    upstream.replace("scaffolder/update/finish.py", "journal.end(root)", "raise SystemExit(9)").commit()
    update(project, "-d", "archunit=false", status=1)
    assert project.read("pom.xml") == KINDS["maven"]["pom.xml"]
    upstream.git("revert", "--no-edit", "HEAD")

    done = upstream.scaffolder(project, "update")

    assert done.returncode == 0, done.stderr
    assert "tomlj" in project.read("pom.xml")


def test_a_teammate_on_windows_updates_a_clone(upstream, project, tmp_path):
    project.write({**KINDS["node"], "CLAUDE.md": "# Ours\n"})
    (project / "AGENTS.md").symlink_to("CLAUDE.md")
    assert upstream.scaffolder(project, "init", "--defaults").returncode == 0
    windows = ("-c", "core.autocrlf=true", "-c", "core.symlinks=false", "-c", "core.fileMode=false")
    project.commit().git("clone", "-q", *windows, ".", str(tmp_path / "clone"))
    clone = Project(tmp_path / "clone", project.env)
    append(upstream, "scaffolder/fragments/claude-md/20-principles.md.jinja", "Newer.\n").commit()
    update(clone)
    assert clone.git("diff", "--name-only").split() == [
        ".claude/harness-state.json",
        ".copier-answers.yml",
        "CLAUDE.md",
    ]
    assert "Newer.\r\n" in clone.read("CLAUDE.md")

    upstream.root.rename(tmp_path / "elsewhere")
    assert "Set _src_path" in clone.commit().run("scaffolder", "update").stderr
