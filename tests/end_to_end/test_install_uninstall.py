"""Uninstall tells ours from theirs where the content alone would mislead."""

from tests.support.template import KINDS

LINKED, CONVERTED = ".claude/commands/verify.md", ".claude/hooks/project.toml"


def test_an_empty_file_and_a_link_are_theirs_and_converted_line_ends_are_no_edit(template, project):
    before = project.write({**KINDS["node"], "CLAUDE.md": "", ".gitignore": ""}).snapshot()
    template.install_in(project)
    project.replace(CONVERTED, "\n", "\r\n")
    shared = (project / LINKED).rename(project / "shared.md")
    (project / LINKED).symlink_to(shared)
    theirs = dict.fromkeys(("shared.md", LINKED), shared.read_bytes())

    done = template.scaffolder(project, "uninstall", "--yes")
    assert done.returncode == 0, done.stderr
    assert project.snapshot() == before | theirs
