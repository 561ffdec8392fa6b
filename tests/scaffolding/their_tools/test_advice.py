def test_an_update_says_once_what_a_tool_adopted_since_needs(installed, template):
    project = installed("python")
    project.write({"Makefile": "lint:\n\tbandit -r .\n", ".pre-commit-config.yaml": "{repos: []}\n"}).commit()

    first = project.run("copier", "update", "--trust").stdout
    assert "-x ./.claude" in first
    assert "Add to `exclude` in .pre-commit-config.yaml:\n  ^[.]claude/" in first

    second = template.scaffolder(project.commit(), "update").stdout
    assert second.strip().endswith("None of its files changed.")
