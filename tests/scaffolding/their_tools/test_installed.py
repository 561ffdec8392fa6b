"""The project's own tools, run over a project that has the harness."""

import ast
import json

import pathspec
import pytest

from tests.support.programs import need
from tests.support.template import KINDS

LAYOUT = ".claude/hooks/runtime/layout.py"
STRICT_RUFF = 'line-length = 60\n[lint]\nselect = ["ALL"]\n[format]\nquote-style = "single"\n'


def assert_ruff_passes(project):
    ours = project.git("ls-files", "--cached", "--others", "--exclude-standard", ".claude/*.py").split()
    assert len(ours) > 100
    for command in (["check"], ["format", "--check"]):
        done = project.run("ruff", *command, "--no-cache", *ours)
        assert done.returncode == 0, done.stdout


def test_ruff_does_not_find_the_runtime_and_can_parse_it_for_an_old_python(installed):
    project = installed("python").write({"ruff.toml": 'target-version = "py38"\n'})
    assert ".claude" not in project.run("ruff", "check", "--no-cache", "--show-files").stdout
    assert_ruff_passes(project)


def test_python_tools_pass_over_the_runtime_and_reformatting_causes_no_conflict(installed, upstream):
    project = installed("python", upstream).write({"ruff.toml": STRICT_RUFF})
    assert_ruff_passes(project)

    memo = ".claude/skills/memo/SKILL.md"
    opt_outs = "".join(line for line in project.read(LAYOUT).splitlines(True) if line.startswith("# "))
    project.write({LAYOUT: opt_outs + ast.unparse(ast.parse(project.read(LAYOUT))) + "\n"})
    project.write({memo: project.read(memo).replace(". ", ".\n")})
    project.write({"CLAUDE.md": project.read("CLAUDE.md").replace("Keep to this", "Keep to\n   this")})
    project.write({".prettierrc": "{}\n"}).commit("format everything")
    upstream.replace(f"template/{LAYOUT}", 'MEMORY = ".harness"', 'MEMORY = ".harness"\nNEW = 1')
    upstream.write({f"template/{memo}": upstream.read(f"template/{memo}").replace(". ", ". Now. ")})
    upstream.replace("scaffolder/fragments/claude-md/20-principles.md.jinja", "Keep to", "Stay with")
    upstream.write({"template/.claude/hooks/runtime/new.py": "import os\n"}).commit("release")

    done = project.run("copier", "update", "--trust")

    assert done.returncode == 0, done.stdout + done.stderr
    assert project.read(LAYOUT) == opt_outs + upstream.read(f"template/{LAYOUT}")
    assert project.read(memo) == upstream.read(f"template/{memo}")
    assert "Stay with this stack" in project.read("CLAUDE.md")
    assert "/.claude/skills/memo/" in project.read(".prettierignore")
    assert_ruff_passes(project)
    assert "you edited" not in upstream.scaffolder(project, "uninstall", "--dry-run").stdout


@pytest.mark.parametrize("ignore_file", [{}, {".npmignore": "notes.txt"}], ids=["gitignore", "npmignore"])
def test_ignore_files_cover_ours_alone_and_are_undone(template, project, ignore_file):
    tools = dict.fromkeys(["prettier", "markdownlint-cli", "markdownlint-cli2"], "*")
    manifest = {"name": "shop", "version": "1.0.0", "main": "index.js", "devDependencies": tools}
    theirs = {
        **KINDS["node"],
        **ignore_file,
        "package.json": json.dumps(manifest),
        "biome.json": "{}\n",
        ".gitignore": "notes.txt\nreport/\nsecrets*\n",
        "notes.txt": "",
        ".pre-commit-config.yaml": "repos: []\n",
        ".claude/commands/verify.md": "Ours.\n",
    }
    before = project.write(theirs).commit().snapshot()
    assert template.scaffolder(project, "init", "--defaults").returncode == 0

    assert "runtime" not in project.git("ls-files", "--others", "--ignored", "--exclude-standard")
    prettier = pathspec.GitIgnoreSpec.from_lines(project.read(".prettierignore").splitlines())
    formatted = {name for name in project.snapshot() if name.endswith((".md", ".json", ".yml"))}
    assert formatted - set(prettier.match_files(formatted)) == {
        *("package.json", "biome.json", ".claude/commands/verify.md", "CLAUDE.md", "AGENTS.md")
    }
    private = {".harness/summaries/today.md": "", ".claude/settings.local.json": "{}"}
    packed = project.write(private).run(need("npm"), "pack", "--dry-run", "--json", "--offline").stdout
    names = [file["path"] for file in json.loads(packed)[0]["files"]]
    assert [name for name in names if name.startswith((".claude", ".harness", "notes"))] == [
        ".claude/commands/verify.md"
    ]

    for name in private:
        (project / name).unlink()
    (project / ".harness/summaries").rmdir()
    assert template.scaffolder(project, "uninstall", "--yes").returncode == 0
    assert project.snapshot() == before


def test_our_files_pass_the_defaults_of_codespell_and_detect_secrets(installed):
    project = installed("gradle")
    ours = project.git("ls-files", ".claude", ".*.*", "*.md").splitlines()
    assert len(ours) > 100
    for tool in ("codespell", "detect-secrets-hook"):
        done = project.run(tool, *ours)
        assert done.returncode == 0, done.stdout
