"""With --doctest-modules, pytest imports every module that it finds."""

import pytest

from scaffolder.their_tools import signs

TOML = (
    '[tool.pytest]\nini_options.norecursedirs = [\n  "docs",\n]\nini_options.addopts = "--doctest-modules"\n'
)
INI = "[tool:pytest]\r\n# Ours.\r\nnorecursedirs =\r\n  docs\r\naddopts = --doctest-modules\r\n"


@pytest.mark.parametrize(
    ("name", "text"), [("pyproject.toml", TOML), ("setup.cfg", INI)], ids=["toml", "ini"]
)
def test_doctests_stay_out_of_the_runtime_until_uninstall(template, project, name, text):
    files = {name: text, "shop.py": '""">>> 1\n1\n"""\n', "docs/broken.py": "raise SystemExit"}
    before = project.write(files).snapshot()
    template.install_in(project)
    options = ("--collect-only", "-v", "-p", "no:cacheprovider")
    env = {"PYTHONDONTWRITEBYTECODE": "1"}
    project.write({".claude/hooks/runtime/probe.py": "raise ImportError"})
    done = project.run("pytest", *options, env=env)
    assert done.returncode == 0 and "collected 1 item" in done.stdout, done.stdout
    (project / ".claude/hooks/runtime/probe.py").unlink()
    assert template.scaffolder(project, "uninstall", "--yes").returncode == 0
    assert project.snapshot() == before


@pytest.mark.parametrize(
    "text",
    [
        INI.replace("docs", ".* docs"),
        INI.replace("--doctest-modules", "-q"),
        INI.replace("norecursedirs", "a"),
    ],
)
def test_a_config_that_finds_nothing_of_ours_is_left_alone(project, text):
    assert signs.in_use(project.write({"setup.cfg": text}).root) == set()
