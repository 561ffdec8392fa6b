"""Updates in which Copier would lose something without saying so."""

import pytest

from runtime.errors import HarnessError
from scaffolder import state
from scaffolder.update import journal, preflight

EDITED = ".claude/hooks/runtime/layout.py"


def edited(project, line=b"# mine\n"):
    return project.write({EDITED: (project / EDITED).read_bytes() + line})


def ignored_by_the_project(project):
    edited(project).write({".gitignore": ".claude/\n"}).git("rm", "-rq", "--cached", "--force", ".claude")


def ignored_everywhere(project):
    edited(project).write({"../home/.config/git/ignore": ".claude/\n"})


def strict_about_whitespace(project):
    edited(project).git("config", "apply.whitespace", "error")


def committed_with_crlf(project):
    project.write({".gitattributes": "", EDITED: project.read(EDITED).replace("\n", "\r\n")})


def edited_in_latin_1(project):
    edited(project, b"# caf\xe9\n")


def edited_behind_a_link(project):
    edited(project)
    (project / ".claude/hooks").rename(project / "hooks")
    (project / ".claude/hooks").symlink_to("../hooks")


def broken_settings(project):
    project.write({".claude/settings.json": "{\n,"})


def lost_state(project):
    (project / ".claude/harness-state.json").unlink()


def state_of_a_newer_release(project):
    project.replace(".claude/harness-state.json", f'"format": {state.FORMAT}', '"format": 98')


def a_file_of_theirs_among_the_hooks(project):
    recorded = state.load(project.root)
    del recorded.files[".claude/hooks/harness"]
    project.write({".claude/harness-state.json": recorded.encode(), ".claude/hooks/harness": "mine"})


@pytest.mark.parametrize(
    ("prepare", "message"),
    [
        (ignored_by_the_project, "git add --force"),
        (ignored_everywhere, "in every repository"),
        (strict_about_whitespace, "apply.whitespace is error"),
        (committed_with_crlf, "committed with CRLF"),
        (edited_in_latin_1, "is not UTF-8"),
        (edited_behind_a_link, "through a symbolic link"),
        (broken_settings, "settings.json: invalid JSON at line 2"),
        (lost_state, "harness-state.json is missing"),
        (state_of_a_newer_release, "written by a newer harness"),
        (a_file_of_theirs_among_the_hooks, "hooks/harness is in the way"),
    ],
)
def test_each_cause_is_named(installed, monkeypatch, tmp_path, prepare, message):
    project = installed("node")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home/.config"))
    preflight.check(project.root, ".copier-answers.yml", {})
    prepare(project)
    project.commit()
    with pytest.raises(HarnessError, match=message):
        preflight.check(project.root, ".copier-answers.yml", {})


def refused(project, done):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    assert project.git("status", "--porcelain") == ""
    return done.stderr


def test_stock_copier_is_stopped_first_and_the_advice_works(installed, upstream):
    project = installed("node", upstream)
    ignored_by_the_project(project)
    upstream.write({"template/.claude/added.md": "new\n"}).commit()
    message = refused(project, project.commit().run("copier", "update", "--trust"))
    assert project.read(EDITED).endswith("# mine\n")

    (advice,) = (line for line in message.splitlines() if line.startswith("  git add"))
    assert project.run("sh", "-c", advice).returncode == 0
    assert project.git("ls-files", "--others", ".claude") == ""
    done = project.commit().run("copier", "update", "--trust")
    assert done.returncode == 0, done.stderr
    assert project.read(EDITED).endswith("# mine\n")
    assert ".claude/added.md" in done.stdout.partition("git add --force -- ")[2].split()


def test_an_ignored_file_of_theirs_at_a_new_path_is_not_overwritten(installed, upstream):
    project = installed("node", upstream).write(
        {".git/info/exclude": "later.md\n", ".claude/later.md": "mine"}
    )
    upstream.write({"template/.claude/later.md": "ours\n"}).commit()
    assert "kept yours  .claude/later.md" in upstream.scaffolder(project, "update").stdout
    assert project.read(".claude/later.md") == "mine"


def test_work_done_after_an_interrupted_update_was_committed_is_not_stashed(installed, template):
    project = installed("node")
    journal.begin(project.root, preflight.check(project.root, ".copier-answers.yml", {}).journal)
    edited(project.commit())
    assert template.scaffolder(project, "update").returncode == 2
    assert project.read(EDITED).endswith("# mine\n")


def test_an_uncommitted_template_is_refused(installed, upstream):
    project = installed("node", upstream)
    upstream.write({"template/.claude/added.md": "new\n"})
    assert "template has uncommitted changes" in refused(project, project.run("copier", "update", "--trust"))


def test_uncommitted_work_and_a_missing_install_are_named(installed, template, project):
    assert "scaffolder init" in template.scaffolder(project, "update").stderr
    dirty = installed("node").write({"notes.txt": "x"})
    done = template.scaffolder(dirty, "update")
    assert (done.returncode, "Commit or stash" in done.stderr) == (2, True)


def test_answers_that_copier_cannot_decode_are_named(installed, template):
    project, name = installed("node"), ".copier-answers.yml"
    project.write({name: (project / name).read_bytes() + b"# caf\xe9\n"}).commit()
    done = template.scaffolder(project, "update")
    assert (done.returncode, f"{name} is not UTF-8" in done.stderr) == (2, True), done.stderr
