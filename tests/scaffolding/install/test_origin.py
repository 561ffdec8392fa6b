import json
import re
import zipfile

import pytest
import yaml

from scaffolder.origin import storable
from tests.support.template import KINDS

ADDED = {"template/.claude/added.md": "new\n"}


def recorded(project):
    answers = yaml.safe_load(project.read(".copier-answers.yml"))
    return answers["_src_path"], answers["_commit"]


@pytest.mark.parametrize(
    ("url", "stored"),
    [
        ("https://me:s3@cret@example.com/a.git", "https://example.com/a.git"),
        ("git+https://token@example.com/a?private_token=s3cret", "git+https://example.com/a"),
        ("ssh://git:s3cret@example.com/a.git", "ssh://git@example.com/a.git"),
        ("git@example.com:team/a.git", "git@example.com:team/a.git"),
        ("gh:team/a", "gh:team/a"),
    ],
)
def test_addresses_are_stored_without_credentials(url, stored):
    assert storable(url) == stored


@pytest.mark.parametrize(("prefix", "suffix"), [("", ".git"), ("git+", "")])
def test_a_template_url_with_credentials_leaves_none_in_the_project(template, project, prefix, suffix):
    url = f"https://me:s3cret@example.invalid/harness{suffix}"
    # git goes to the local template for this address, and never to the network.
    redirect = {"GIT_CONFIG_KEY_0": f"url.{template.root}.insteadOf", "GIT_CONFIG_VALUE_0": url}
    env = {"GIT_CONFIG_COUNT": "1", "GIT_ALLOW_PROTOCOL": "file", **redirect}
    done = template.scaffolder(project.write(KINDS["node"]), "init", "--defaults", "--template", url, env=env)
    assert done.returncode == 0, done.stderr
    assert recorded(project)[0] == f"{prefix}https://example.invalid/harness{suffix}"
    assert not [name for name, content in project.snapshot().items() if b"s3cret" in content]


def test_a_relative_and_uncommitted_template_is_recorded_so_that_updates_work(upstream, project):
    head = upstream.git("describe", "--always").strip()
    upstream.write(ADDED)
    done = project.write(KINDS["node"]).run("copier", "copy", "--trust", "--defaults", "../upstream", ".")
    assert "uncommitted changes" in done.stdout
    assert recorded(project) == (str(upstream.root), head)


def test_a_wheel_installs_the_harness_and_stock_copier_updates_it(upstream, project, tmp_path):
    def build():
        done = upstream.run("hatchling", "build", "--target", "wheel", "--directory", tmp_path / "dist")
        assert done.returncode == 0, done.stderr
        return zipfile.ZipFile(next((tmp_path / "dist").glob("*.whl")))

    build().extractall(tmp_path / "site")
    project.write(KINDS["node"])
    done = project.run("scaffolder", "init", "--defaults", env={"PYTHONPATH": str(tmp_path / "site")})
    assert done.returncode == 0, done.stderr
    head = upstream.git("describe", "--always").strip()
    assert recorded(project) == (str(upstream.root), head)

    upstream.git("remote", "set-url", "origin", "https://me:s3cret@example.invalid/harness")
    record = json.loads(build().read("scaffolder/bundle/origin.json"))
    assert (record["url"], record["commit"]) == ("git+https://example.invalid/harness", head)

    upstream.write(ADDED).commit()
    done = project.commit().run("copier", "update", "--trust")
    assert done.returncode == 0, done.stderr
    changed = sorted(line[3:] for line in project.git("status", "--porcelain").splitlines())
    assert changed == [
        ".claude/.npmignore",
        ".claude/added.md",
        ".claude/harness-state.json",
        ".copier-answers.yml",
    ]


def test_help_lists_the_commands_without_loading_them(template, project):
    done = template.scaffolder(project, "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "init       Install the harness" in done.stdout
    assert "copier" not in done.stderr
    assert "plumbum" not in done.stderr


def test_it_knows_its_version(template, project):
    assert re.fullmatch(r"scaffolder \d\S*\n", template.scaffolder(project, "--version").stdout)


@pytest.mark.parametrize("command", ["init", "github run"])
def test_help_offers_only_switches_that_work(template, project, command):
    text = template.scaffolder(project, *command.split(), "--help").stdout
    assert "--dry-run" in text
    assert not re.search("--completions|--version", text)
