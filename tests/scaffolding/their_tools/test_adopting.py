"""A project whose tools come and go, and whose files are not all where we expect."""

import json
import re

import pathspec
import yaml

from tests.support.programs import need
from tests.support.template import KINDS

PIPELINE = ".harness/orgs/shop/pipeline.yaml"


def manifest(*tools):
    return json.dumps({"name": "shop", "version": "1.0.0", "devDependencies": dict.fromkeys(tools, "*")})


def test_an_update_follows_our_advice_for_npm_and_drops_what_a_dropped_tool_had(template, project):
    project.write({**KINDS["node"], "package.json": manifest("prettier"), ".gitignore": "dist/\n"}).commit()
    (advice,) = (line for line in template.install_in(project).splitlines() if line.endswith("> .npmignore"))
    assert (project / ".prettierignore").exists()
    assert project.run("sh", "-c", advice).returncode == 0
    project.write({"package.json": manifest()}).commit()

    done = project.run("copier", "update", "--trust")

    assert done.returncode == 0, done.stdout + done.stderr
    project.write({".harness/lessons.md": "", "dist/a.js": ""})
    [packed] = json.loads(project.run(need("npm"), "pack", "--dry-run", "--json", "--offline").stdout)
    assert {file["path"] for file in packed["files"]} == {"index.js", "package.json"}
    assert not any((project / name).exists() for name in (".prettierignore", ".claude/.npmignore"))
    assert "prettier" not in project.read("CLAUDE.md")

    (project / ".harness/lessons.md").unlink()
    assert ".harness:" not in template.scaffolder(project, "uninstall", "--yes").stdout
    assert project.read(".npmignore").split() == ["dist/"]
    assert not (project / ".harness").exists()


def test_linked_configs_and_their_pipelines_stay_theirs(template, project, tmp_path):
    shared = tmp_path / "shared-ignore"
    shared.write_text("dist/\n")
    (project / ".markdownlintignore").symlink_to(shared)
    theirs = {
        PIPELINE: "pipeline: {}\n",
        ".prettierrc": "{}\n",
        ".pre-commit-config.yaml": "repos: [] # yamlfmt, gitleaks\n",
        "pyproject.toml": '[dependency-groups]\ndev = ["deptry", "pyproject-fmt"]\n',
    }
    said = template.install_in(project.write(theirs).commit())

    assert ".markdownlintignore is a link" in said
    assert shared.read_text() == "dist/\n"
    assert "pyproject.toml has new entries in tool.deptry.extend_exclude" in said
    prettier = pathspec.GitIgnoreSpec.from_lines(project.read(".prettierignore").splitlines())
    assert list(prettier.match_files([PIPELINE, ".harness/lessons.md"])) == [".harness/lessons.md"]
    unchecked = yaml.safe_load(project.read(".pre-commit-config.yaml"))["exclude"]
    assert not any(
        re.search(unchecked, name) for name in (PIPELINE, ".harness/lessons.md", ".claude/settings.json")
    )
