import json

import pytest

from scaffolder.detect import detect


@pytest.fixture
def detect_in(project):
    """Writes the files, a dict as JSON, and detects the project. Wrappers are made executable."""

    def run(files):
        project.write(
            {name: json.dumps(text) if isinstance(text, dict) else text for name, text in files.items()}
        )
        for name in files:
            if name.endswith(("gradlew", "mvnw")):
                (project / name).chmod(0o755)
        return detect(project.root)

    return run
