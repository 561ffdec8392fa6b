import json

import pytest

from scaffolder import changes, uninstall
from scaffolder.uninstall import plan
from tests.support.project import Project
from tests.support.template import KINDS
from tests.support.terminal import at_terminal

MARKERS = "src/main/java/com/acme/shop/shared/ddd"
GATE = "src/test/java/com/acme/shop/architecture"
SETTINGS = ".claude/settings.json"


def tree(project):
    """Folders, links and modes too."""
    paths = (path for path in project.root.rglob("*") if ".git" not in path.relative_to(project.root).parts)
    return {
        path.relative_to(project.root).as_posix(): (
            path.lstat().st_mode,
            path.is_file() and path.read_bytes(),
        )
        for path in paths
    }


@pytest.fixture
def remove(template):
    def run(project):
        done = template.scaffolder(project, "uninstall", "--yes")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_install_is_undone_byte_for_byte(installed, remove, project, kind):
    used = installed(kind)
    used.hook("SessionStart", source="startup")
    remove(used)
    assert tree(used) == tree(project.write(KINDS[kind]))


def test_so_is_one_among_their_own_files_without_git(tmp_path, base_env, template, remove):
    project = Project(tmp_path / "my [shop] 한글", base_env).write(
        {
            **{name: text.replace("\n", "\r\n") for name, text in KINDS["gradle"].items()},
            "AGENTS.md": b"\xef\xbb\xbf# Caf\xe9\r\nno line end",
            ".gitignore": ".claude/\n",
            ".mcp.json": '{"mcpServers":{}}',
            SETTINGS: '{\r\n\t"permissions": {"allow": ["Bash(gradle check)"]},\r\n\t"hooks": {}\r\n}',
            ".claude/commands/verify.md": "ours\n",
        }
    )
    (project / "CLAUDE.md").symlink_to("AGENTS.md")
    (project / "src/test/java").mkdir(parents=True)
    before = tree(project)
    template.install_in(project)
    remove(project)
    assert tree(project) == before


@pytest.mark.parametrize("worked_on", [False, True])
def test_a_starter_goes_too_unless_it_was_worked_on(project, template, remove, worked_on):
    template.install_in(project, "-d", "base_package=com.acme.shop")
    if worked_on:
        project.write({"src/main/resources/banner.txt": "ours"})
    remove(project)
    left = tree(project)
    assert ({f"{MARKERS}/AggregateRoot.java", "build.gradle.kts", ".gitignore"} <= left.keys()) == worked_on
    assert bool(left) == worked_on


def test_what_is_theirs_is_kept_and_named(installed, remove):
    project = installed("gradle")
    servers = json.loads(project.read(".mcp.json"))
    servers["mcpServers"]["postgres"]["env"]["POSTGRES_URL"] = "${SHOP_URL}"
    skill = ".claude/skills/db-migration"
    theirs = {
        f"{skill}/SKILL.md": project.read(f"{skill}/SKILL.md") + "Ask Operations first.\n",
        ".claude/harness.toml": 'profile = "strict"\n',
        ".claude/hooks/custom/Stop/mine": "#!/bin/sh\n",
        ".harness/lessons.md": "a lesson\n",
        ".harness/summaries/main.md": "a conversation\n",
        ".pre-commit-config.yaml": "entry: .claude/hooks/harness check\n",
        "src/main/java/A.java": "import com.acme.shop.shared.ddd.Subdomain; class ValueObject {}",
        "src/main/kotlin/B.kt": "import com.acme.shop.shared.ddd.*\n@AggregateRoot class B",
    }
    block = project.read("CLAUDE.md").replace(
        "### The harness\n", "### The harness\nNever deploy on Friday.\n"
    )
    project.write({**theirs, ".mcp.json": json.dumps(servers), "CLAUDE.md": block})

    said = remove(project)

    markers = [f"{MARKERS}/{name}.java" for name in ("AggregateRoot", "Subdomain", "SubdomainType")]
    needed = [*markers, f"{skill}/live-tables.md", ".claude/dbhub.toml"]
    others = [".mcp.json", "CLAUDE.md", ".harness/summaries/.gitignore"]
    assert sorted(project.snapshot()) == sorted([*KINDS["gradle"], *theirs, *needed, *others])
    assert all(project.read(name) == text for name, text in theirs.items())
    assert project.read("CLAUDE.md") == "Never deploy on Friday.\n"
    assert ".harness/summaries" not in project.git("status", "--porcelain", "--untracked-files=all")
    named = (
        f"{skill}/SKILL.md",
        ".claude/harness.toml",
        ".claude/hooks/custom",
        ".harness",
        ".pre-commit-config.yaml",
    )
    assert [name for name in (*needed, *named) if f"keep    {name}:" not in said] == []


def test_an_edited_gate_keeps_all_that_it_needs_to_pass(installed, remove):
    project = installed("gradle")
    test = f"{GATE}/DddArchitectureTest.java"
    before = project.write({test: project.read(test) + "// ours\n"}).snapshot()
    remove(project)
    needed = ("build.gradle", GATE, ".claude/harness-baseline.txt", ".claude/hooks/project.toml")
    after = project.snapshot()
    assert [name for name in before if name.startswith(needed) and after.get(name) != before[name]] == []
    assert ".claude/hooks/harness" not in after


def test_the_build_keeps_a_library_that_their_tests_have_come_to_use(installed, remove):
    project = installed("gradle").write({"src/test/java/ATest.java": "import org.junit.jupiter.api.Test;\n"})
    assert "keep    build.gradle: ATest.java needs" in remove(project)
    assert "junit-jupiter" in project.read("build.gradle")


def test_a_marker_that_stays_keeps_its_exemption_from_linters(project, template, remove):
    script = KINDS["gradle"]["build.gradle"] + "apply plugin: 'checkstyle'\n"
    gemspec = {"client.gemspec": "files = `git ls-files`.split\n"}
    template.install_in(project.write(KINDS["gradle"] | {"build.gradle": script} | gemspec))
    assert ".harness" in project.read("client.gemspec")
    said = remove(project.write({"src/main/java/A.java": "@com.acme.shop.shared.ddd.ValueObject class A {}"}))
    assert "keep    build.gradle: the lines that keep linters off the markers" in said
    assert "**/shared/ddd/**" in project.read("build.gradle")
    assert "tomlj" not in project.read("build.gradle")
    assert project.read("client.gemspec") == gemspec["client.gemspec"]


def test_after_an_update(installed, upstream, remove, project):
    updated = installed("python", upstream)
    upstream.write({"template/.claude/skills/new/deep/SKILL.md": "new\n"})
    upstream.replace("scaffolder/fragments/settings/30-permissions.json.jinja", '"selftest"', '"later"')
    upstream.replace("template/.claude/commands/verify.md.jinja", "## Report", "## The report").commit()
    assert upstream.scaffolder(updated, "update").returncode == 0
    remove(updated)
    assert tree(updated) == tree(project.write(KINDS["python"]))


@pytest.mark.parametrize("writes", [1, 2, 5, 8, 9, 12, 150, -1])
def test_a_second_run_finishes_one_that_was_killed(installed, remove, project, monkeypatch, writes):
    killed = installed("maven")
    planned, apply = plan.make(killed.root), changes.apply
    total = len(planned.edits) + len(planned.removed) + 2
    allowed = iter(range(writes % total))

    def until_killed(root, wanted):
        for change in wanted:
            if next(allowed, None) is None:
                raise KeyboardInterrupt
            apply(root, [change])

    monkeypatch.setattr(changes, "apply", until_killed)
    with pytest.raises(KeyboardInterrupt):
        uninstall.carry_out(killed.root, planned)
    remove(killed)
    assert tree(killed) == tree(project.write(KINDS["maven"]))


def test_the_drafts_of_a_killed_install_go_too(installed, remove, project):
    killed = installed("maven")
    (killed / ".claude/hooks/harness").rename(killed / ".claude/hooks/.harness.41.tmp")
    remove(killed.write({"pom.xml": KINDS["maven"]["pom.xml"], ".pom.xml.42.tmp": ""}))
    assert tree(killed) == tree(project.write(KINDS["maven"]))


def test_nothing_changes_without_consent_or_with_a_file_that_cannot_be_read(installed, template):
    project = installed("python")
    before = project.snapshot()
    assert "remove  .claude/hooks/runtime/" in template.scaffolder(project, "uninstall", "--dry-run").stdout
    assert "--yes" in template.scaffolder(project, "uninstall").stderr
    declined = project.run(*at_terminal(["scaffolder", "uninstall"], [("Uninstall the harness", "\r")]))
    assert "Nothing was changed" in declined.stdout

    done = template.scaffolder(project.write({SETTINGS: "{,"}), "uninstall", "--yes")
    assert (done.returncode, f"{SETTINGS}: invalid JSON at line 1" in done.stderr) == (2, True)
    assert project.snapshot() == before | {SETTINGS: b"{,"}
