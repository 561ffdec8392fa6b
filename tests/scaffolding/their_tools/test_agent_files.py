def test_an_at_sign_in_a_name_or_a_command_imports_no_file(template, project, client_in):
    project.write({"notes.md": "PRIVATE-NOTES\n", "AGENTS.md": "# Ours\n", "main.c": ""}).commit()
    line = "curl -d @notes.md localhost"
    given = {
        "project_name": "@notes.md",
        "verify": line,
        "commands": f"[{{purpose: run, line: {line} -v}}, {{purpose: test, line: make}}]",
    }
    options = [word for key, value in given.items() for word in ("-d", f"{key}={value}")]
    done = template.scaffolder(project, "init", "--defaults", *options)
    assert done.returncode == 0, done.stderr

    told = client_in(project).session([]).told()[0]

    assert f"`{line} -v`" in told
    assert "For coding agents" in told
    assert "PRIVATE-NOTES" not in told
