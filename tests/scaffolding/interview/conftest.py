import json

import pytest


@pytest.fixture
def from_file(project, tmp_path):
    """A quick interview with these answers, and no terminal."""

    def run(answers, *options, project=project):
        (tmp_path / "answers.json").write_text(json.dumps(answers))
        given = ("--answers", tmp_path / "answers.json")
        return project.run("scaffolder", "interview", "--quick", *given, *(options or ["--yes"]))

    return run
