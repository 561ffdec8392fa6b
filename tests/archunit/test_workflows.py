"""The optional GitHub workflows. Their scripts run here against a local remote and a stand-in for gh."""

import pytest
import yaml

from tests.support.programs import need
from tests.support.project import Project
from tests.support.template import KINDS

CHECK, UPDATE = (f".github/workflows/harness-{name}.yml" for name in ("check", "update"))


def with_workflows(template, project, kind):
    template.install_in(project.write(KINDS[kind]).commit(), "-d", "github_workflows=true")
    return project.commit()


def test_they_are_not_installed_unasked(installed):
    assert not (installed("gradle") / ".github").exists()


@pytest.mark.parametrize(
    ("kind", "commands"),
    [
        ("gradle", ["gradle :test --tests DddArchitectureTest"]),
        ("maven", ["mvn test -Dtest=DddArchitectureTest -Dsurefire.failIfNoSpecifiedTests=false"]),
        ("python", []),
    ],
)
def test_they_pass_actionlint_with_least_permissions(template, project, kind, commands):
    with_workflows(template, project, kind)

    linted = project.run(need("actionlint"), "-shellcheck", need("shellcheck"), CHECK, UPDATE)

    assert linted.returncode == 0, linted.stdout
    check, update = (yaml.safe_load(project.read(name)) for name in (CHECK, UPDATE))
    runs = [step["run"] for job in check["jobs"].values() for step in job["steps"] if "run" in step]
    assert runs == ["sh .claude/hooks/harness check --format github", *commands]
    assert (check["permissions"], update["permissions"]) == ({"contents": "read"}, {})
    assert update["jobs"]["update"]["permissions"] == {"contents": "read"}


def test_a_new_release_is_proposed_once(upstream, project, tmp_path):
    with_workflows(upstream, project, "python")
    project.git("clone", "-q", "--bare", ".", str(tmp_path / "remote"))
    calls = tmp_path / "gh-calls"
    gh = f'#!/bin/sh\nif [ "$2" = list ]; then cat "{calls}"; else {{ echo "$@"; cat; }} >>"{calls}"; fi\n'
    Project(tmp_path, {}).write({"bin/gh": gh, "gh-calls": ""})
    (tmp_path / "bin/gh").chmod(0o755)

    def run_workflow(number):
        env = {**project.env, "RUNNER_TEMP": str(tmp_path / f"run-{number}")}
        env["PATH"] = f"{tmp_path / 'bin'}:{env['PATH']}"
        for name, job in yaml.safe_load(project.read(UPDATE))["jobs"].items():
            runner = Project(tmp_path / f"{name}-{number}", env)
            project.git("clone", "-q", str(tmp_path / "remote"), str(runner.root))
            (script,) = (step["run"] for step in job["steps"] if "name" in step)
            done = runner.run("bash", "-e", "-c", script)
            assert done.returncode == 0, done.stdout + done.stderr
        return calls.read_text()

    assert run_workflow(1) == ""

    upstream.write({"template/.claude/commands/new.md": "New.\n"}).commit().git("tag", "v9.0.0")
    proposed = run_workflow(2)

    assert proposed.startswith("pr create --head harness-update/v9.0.0 --title Update the harness to v9.0.0")
    assert ".claude/commands/new.md" in proposed
    remote = Project(tmp_path / "remote", project.env)
    assert remote.git("show", "harness-update/v9.0.0:.claude/commands/new.md") == "New.\n"
    assert run_workflow(3) == proposed
