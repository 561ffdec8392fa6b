"""Install and update when the disk is full or read-only, or the network is gone."""

from tests.support.programs import as_an_ordinary_user, as_one_who_may_mount
from tests.support.project import Project
from tests.support.template import KINDS

LAUNCHER = ".claude/hooks/harness"
# Runs a command on a copy of the project with $ROOM bytes to spare, and again once there is plenty.
TWICE = """set -e
    mkdir ../disk; mount -t tmpfs -o size=32m disk ../disk; cp -a . ../disk/project; cd ../disk/project
    head -c "$ROOM" /dev/zero >../room; cat /dev/zero >../filler 2>/dev/null || rm ../room
    if "$@" >../../first.txt 2>&1; then echo "it did not run out of room" >&2; exit 1; fi
    rm ../filler; "$@"; cp -a . ../../result
"""


def on_a_full_disk(project, room, template, *arguments):
    """What the first run printed, and the project after the second."""
    env = {"ROOM": str(room), "PYTHONPATH": str(template.root)}
    done = project.run(*as_one_who_may_mount(), "sh", "-c", TWICE, "-", "scaffolder", *arguments, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return project.read("../first.txt"), Project(project.root.with_name("result"), project.env)


def test_an_install_that_fills_the_disk_says_so_and_a_rerun_finishes_it(template, project, installed):
    said, result = on_a_full_disk(project.write(KINDS["node"]), 300_000, template, "init", "--defaults")
    assert "No space left on device" in said
    assert "Run the command again" in said
    assert result.snapshot() == installed("node").snapshot()


def test_so_does_an_update_and_their_edit_is_kept(installed, upstream):
    project = installed("node", upstream)
    edited = project.read(LAUNCHER) + "# mine\n"
    project.write({LAUNCHER: edited}).commit()
    large = "new " * 200_000
    upstream.write({"template/.claude/added.md": large}).commit()

    said, result = on_a_full_disk(project, 600_000, upstream, "update")
    assert "No space left on device" in said
    assert "Traceback" not in said
    assert (result.read(LAUNCHER), result.read(".claude/added.md")) == (edited, large)


def test_a_folder_that_cannot_be_written_is_named_before_any_write(template, project):
    before = project.write({**KINDS["node"], ".claude/commands/theirs.md": ""}).snapshot()
    (project / ".claude/commands").chmod(0o555)
    done = project.run(
        *as_an_ordinary_user(), "scaffolder", "init", "--defaults", env={"PYTHONPATH": str(template.root)}
    )
    assert (done.returncode, project.snapshot()) == (2, before)
    assert ".claude/commands is read-only" in done.stderr


def test_an_update_that_cannot_reach_the_template_changes_nothing(installed, template):
    url = "https://example.invalid/harness.git"
    project = installed("node").replace(".copier-answers.yml", str(template.root), url).commit()
    # git refuses the address before it would look for the host.
    done = template.scaffolder(project, "update", env={"GIT_ALLOW_PROTOCOL": "file"})
    assert (done.returncode, project.git("status", "--porcelain")) == (2, "")
    assert done.stderr.startswith("error: git failed")
