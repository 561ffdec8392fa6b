"""Lessons are the team's own, and no archive may publish them."""

import json
import re
import tarfile
import tomllib

import pathspec
import pytest
import yaml

LESSONS = ".harness/lessons.md"
THEIRS = {
    "pyproject.toml": (
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n\n'
        '[project]\nname = "shop"\nversion = "1"\n'
    ),
    "shop/__init__.py": "",
    "shop/CLAUDE.md": "",
    ".claude/commands/ship.md": "",
    "Cargo.toml": '[package]\nname = "shop"\nexclude = ["*.png"]\n',
    "cspell.json": '{"ignorePaths": "old"}',
    "shop.gemspec": "files = `git ls-files`.split\n# `git ls-files` lists them.\n",
    "REUSE.toml": "version = 1\n",
    "AGENTS.md": "Ours.\n",
    ".pre-commit-config.yaml": "repos: [] # mdformat, detect-secrets\n",
}


def names_in(archive):
    with tarfile.open(archive) as opened:
        return {member.name.removeprefix("shop-1/") for member in opened if member.isfile()}


def sdist_of(project, folder):
    built = project.run("hatchling", "build", "--target", "sdist", "--directory", folder)
    assert built.returncode == 0, built.stderr
    return names_in(folder / "shop-1.tar.gz") - {"PKG-INFO", ".gitignore", ".hgignore"}


def test_archives_and_audits_leave_ours_out_and_all_is_undone(template, project, tmp_path):
    before = project.write(THEIRS).commit().snapshot()
    done = template.scaffolder(project, "init", "--defaults")
    project.write({LESSONS: "- Private.\n"}).commit()
    new = set(project.git("ls-files").splitlines()) - set(THEIRS)

    assert sdist_of(project, tmp_path / "dist") == set(THEIRS)
    project.git("archive", "--output", str(tmp_path / "git.tar"), "HEAD")
    assert (new | set(THEIRS)) - names_in(tmp_path / "git.tar") == {LESSONS}

    crate = pathspec.GitIgnoreSpec.from_lines(tomllib.loads(project.read("Cargo.toml"))["package"]["exclude"])
    assert set(crate.match_files([*new, *THEIRS])) == new
    [annotation] = tomllib.loads(project.read("REUSE.toml"))["annotations"]
    licensed = pathspec.GitIgnoreSpec.from_lines(f"/{path}" for path in annotation["path"])
    assert set(licensed.match_files([*new, *THEIRS])) == new
    unchecked = re.compile(yaml.safe_load(project.read(".pre-commit-config.yaml"))["exclude"])
    hidden = {name for name in new if name.startswith((".claude/", ".harness/", ".copier"))}
    scanned = {LESSONS, ".claude/harness.toml", ".claude/settings.json"}
    assert set(filter(unchecked.search, [*new, *THEIRS])) == hidden - scanned

    assert 'the list ignorePaths in cspell.json:\n  ".claude/commands/remember.md", ' in done.stdout
    assert "gemspec, add" not in done.stdout
    assert project.read("shop.gemspec").endswith("\n# `git ls-files` lists them.\n")
    gem = set(project.run("sh", "-c", project.read("shop.gemspec").split("`")[1]).stdout.splitlines())
    assert gem == {name for name in {*new, *THEIRS} if not name.startswith((".claude/", ".harness/"))}
    assert "in Cargo.toml" not in done.stdout

    project.git("rm", "-q", LESSONS)
    assert template.scaffolder(project, "uninstall", "--yes").returncode == 0
    assert project.snapshot() == before


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("pyproject.toml", "[tool.hatch.build]\nignore-vcs = true\n"),
        ("pyproject.toml", '[tool.hatch.build]\nexclude = ["*.png"]\ntargets.sdist.ignore-vcs = true\n'),
        ("hatch.toml", '[build.targets.sdist]\nignore-vcs = true\nexclude = ["*.png"]\n'),
    ],
)
def test_an_sdist_that_reads_no_ignore_file_holds_what_it_did(template, project, tmp_path, name, config):
    theirs = {"pyproject.toml": THEIRS["pyproject.toml"], "shop/__init__.py": "", "logo.png": ""}
    project.write(theirs | {name: theirs.get(name, "") + config}).commit()
    before = sdist_of(project, tmp_path / "before")

    template.install_in(project)
    project.write({LESSONS: "- Private.\n"})

    assert sdist_of(project, tmp_path / "after") == before


def test_an_extension_leaves_ours_out_and_remark_passes_over_our_prose(template, project):
    manifest = {"private": True, "engines": {"vscode": "^1"}, "scripts": {"format": "remark . -qf"}}
    theirs = {"package.json": json.dumps(manifest), ".remarkrc": "{}", "AGENTS.md": "Ours.\n", "main.js": ""}
    template.install_in(project.write(theirs).commit())
    private = {LESSONS: "", ".claude/settings.local.json": "{}", ".claude/harness.local.toml": ""}

    names = set(project.write(private).snapshot())

    ignored = pathspec.GitIgnoreSpec.from_lines(project.read(".vscodeignore").splitlines())
    assert names - set(ignored.match_files(names)) - {".remarkignore"} == set(theirs)
    assert [line for line in project.read(".remarkignore").splitlines() if line[0] != "#"] == ["/CLAUDE.md"]
    assert project.read("AGENTS.md").index("Ours.") < project.read("AGENTS.md").index("<!-- lint disable -->")


def test_the_checks_of_an_sdist_against_git_pass(template, project):
    config = THEIRS["pyproject.toml"] + "\n[tool.check-manifest]\n\n[tool.check-sdist]\n"
    template.install_in(project.write({"pyproject.toml": config, "shop/__init__.py": ""}).commit())
    project.write({LESSONS: "- Private.\n"}).commit()

    for command in (["check-manifest", "--no-build-isolation"], ["check-sdist", "--no-isolation"]):
        done = project.run(*command)
        assert done.returncode == 0, done.stdout + done.stderr
