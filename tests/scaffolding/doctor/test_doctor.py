import json
import re
import shutil

import pytest

SETTINGS = ".claude/settings.json"


@pytest.fixture
def doctor(template):
    def run(project, *options, **env):
        done = template.scaffolder(project, "doctor", *options, env=env)
        assert not done.stderr
        entries = re.findall(r"(?m)^(\w+) +(.*(?:\n {6}.*)*)", done.stdout)
        found = {
            status: [text for kind, text in entries if kind == status] for status in ("ok", "note", "FAIL")
        }
        assert done.returncode == bool(found["FAIL"])
        return found

    return run


def naming(lines, *words):
    return [line for line in lines if all(word in line for word in words)]


def test_a_fresh_install_has_no_problem_and_is_not_changed(installed, doctor):
    project = installed("gradle")
    before = project.snapshot()
    found = doctor(project)
    assert found["FAIL"] == []
    assert naming(found["ok"], "ArchUnit") and naming(found["ok"], "update", "newest")
    assert naming(found["note"], "POSTGRES_URL", "not set", "Fix: export")
    assert project.snapshot() == before


def test_every_problem_is_found_in_one_run_with_its_remedy(installed, doctor):
    project = installed("gradle")
    values = json.loads(project.read(SETTINGS))
    values["hooks"] |= {"PreTooluse": [], "TaskCompleted": [{"command": "true"}]}
    values["permissions"]["deny"] = ["Write(docs/**)", "Bash(rm"]
    project.write(
        {
            SETTINGS: json.dumps(values | {"permisions": {}, "mcpServers": {}}),
            ".claude/settings.local.json": '{"model": 4}',
            ".claude/harness.toml": "[hooks]\nformatt = true\n",
            ".claude/dbhub.toml": project.read(".claude/dbhub.toml").replace("\nreadonly = true", ""),
            ".claude/skills/flat.md": "---\nname: flat\n---\n",
            ".claude/agents/theirs.md": "---\nname: theirs\nallowed-tools: Read\n---\n",
            "CLAUDE.md": "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n",
            ".gitignore": "agents/\n",
            "build.gradle": project.git("show", "HEAD^:build.gradle"),
            "gradlew": "",  # keeps Gradle the main build, beside a second one
            "pom.xml": "<project><artifactId>shop</artifactId></project>",
        }
    )
    (project / ".claude/hooks/harness").chmod(0o644)
    project.git("add", ".claude/hooks/harness")
    project.git("rm", "-q", "--cached", ".claude/agents/ddd-reviewer.md")

    found = doctor(project, "--offline", POSTGRES_URL="jdbc:postgresql://db/shop?password=hunter2")

    expected = [
        ("'PreTooluse'", "'PreToolUse'"),
        ("hooks.TaskCompleted",),
        ("Write(docs/**)", "Edit(docs/**)"),
        ("'Bash(rm'",),
        ("'permisions'", "'permissions'"),
        ("mcpServers", ".mcp.json"),
        ("settings.local.json", "model must be a string"),
        ("formatt", "'format'"),
        ("dbhub.toml", "can write"),
        ("skills/flat/SKILL.md",),
        ("theirs.md", "every tool"),
        ("CLAUDE.md", "conflict markers at line 1"),
        ("git add --force -- .claude/agents/ddd-reviewer.md",),
        ("build.gradle", "com.tngtech.archunit"),
        ("pom.xml", "<artifactId>archunit</artifactId>"),
        ("chmod +x .claude/hooks/harness",),
        ("update-index --chmod=+x",),
        ("POSTGRES_URL", "jdbc:"),
    ]
    assert [len(naming(found["FAIL"], "Fix: ", *words)) for words in expected] == [1] * len(found["FAIL"])
    assert "hunter2" not in str(found)


def test_it_goes_on_when_the_harness_cannot_start(installed, doctor):
    project = installed("python").write({".claude/harness-state.json": "<<<<<<< ours\n", ".mcp.json": "{,}"})
    launcher = ".claude/hooks/harness"
    project.write({launcher: project.read(launcher).replace("\n", "\r\n")})
    failures = doctor(project, "--offline")["FAIL"]
    assert [line.partition(":")[0] for line in failures] == [
        "self-test",
        launcher,
        "installation",
        ".mcp.json",
    ]


def test_a_file_in_utf_16_is_named_as_such(installed, doctor):
    names = (".claude/settings.local.json", ".claude/dbhub.toml")
    project = installed("gradle").write(dict.fromkeys(names, "{}".encode("utf-16")))
    failures = doctor(project, "--offline")["FAIL"]
    assert all(naming(failures, name, "UTF-16") for name in names)


def test_updates_follow_commits_until_there_is_a_release(installed, upstream, doctor):
    # With hooks off the self-test ends early, which keeps these runs short.
    project = installed("python", upstream).write(
        {".claude/settings.local.json": '{"disableAllHooks": true}'}
    )
    upstream.commit("newer")
    assert naming(doctor(project)["note"], upstream.git("rev-parse", "HEAD")[:7], "scaffolder update")
    for tag in ("v1.9.0", "v1.10.0", "v2.0.0rc1"):
        upstream.git("tag", "-a", "-m", tag, tag)
    assert naming(doctor(project)["note"], "v1.10.0 is available")
    answers = re.sub(r"_commit: .*", "_commit: '2042628'", project.read(".copier-answers.yml"))
    assert naming(doctor(project.write({".copier-answers.yml": answers}))["note"], "v1.10.0 is available")
    answers = re.sub(r"_commit: .*", "_commit: v1.10.0-2-gabcdef0", project.read(".copier-answers.yml"))
    assert naming(doctor(project.write({".copier-answers.yml": answers}))["ok"], "newest")
    upstream.root.rename(upstream.root.with_name("moved"))
    assert naming(doctor(project)["note"], "cannot be reached")


def test_it_finds_the_workflow_at_the_top_of_the_repository_and_each_program_of_verify(
    install_copy, project, doctor, tmp_path
):
    inner = install_copy("python", project / "backend")
    shutil.rmtree(inner / ".git")
    verify = "CI=true absent-a test && (cd web && ./local && absent-b) && git status"
    inner.write({".claude/harness.toml": f"[project]\nverify = {json.dumps(verify)}\n"})
    inner.write({".claude/settings.local.json": '{"disableAllHooks": true}'})
    project.write({".github/workflows/harness-issues.yml": ""}).commit()
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("scaffolder", "python3", "git", "sh"):
        (programs / name).symlink_to(shutil.which(name, path=project.env["PATH"]))

    notes = doctor(inner, "--offline", PATH=str(programs))["note"]

    missing = [note.partition(":")[0] for note in naming(notes, "not on PATH")]
    assert missing == ["claude", "gh", "absent-a", "absent-b"]
    assert naming(notes, "CLAUDE.md", f"copier update --trust -d verify='{verify}'")


def test_a_folder_without_the_harness(project, template):
    done = template.scaffolder(project, "doctor")
    assert (done.returncode, "scaffolder init" in done.stderr) == (2, True)
