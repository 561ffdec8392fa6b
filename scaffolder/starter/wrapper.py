"""Has Gradle or Maven write its wrapper, which holds a jar or a version that is not ours to choose."""

import shutil
import subprocess
import tempfile
from pathlib import Path

_COMMANDS = {"gradle": "gradle wrapper --gradle-version 9.3.1", "maven": "mvn wrapper:wrapper"}
_OPTIONS = {"gradle": ["--no-daemon", "--no-validate-url"], "maven": ["--batch-mode"]}
FILES = ("gradlew", "gradlew.bat", "gradle/wrapper/*", "mvnw", "mvnw.cmd", ".mvn/wrapper/*")
_PATIENCE = 120  # seconds


def provide(root: Path, build_tool: str) -> str:
    """What the user is to be told."""
    if written := _generate(root, build_tool):
        return f"The project is a starter to make your own. Its wrapper is ./{written[0]}."
    return (
        f"The project is a starter to make your own. To give it its wrapper, run `{_COMMANDS[build_tool]}`."
    )


def _generate(root: Path, build_tool: str) -> list[str]:
    """The files that were written: none if the tool is not installed or fails."""
    name, *task = _COMMANDS[build_tool].split()
    if not (program := shutil.which(name)):
        return []
    # In the project itself the tool would first download every plugin.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (Path(scratch) / "settings.gradle").touch()
        command = [program, *task, *_OPTIONS[build_tool]]
        try:
            subprocess.run(
                command, cwd=scratch, input=b"", capture_output=True, timeout=_PATIENCE, check=True
            )
        except (OSError, subprocess.SubprocessError):
            return []
        made = [path.relative_to(scratch) for pattern in FILES for path in Path(scratch).glob(pattern)]
        for path in made:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(scratch / path, root / path)
    return [path.as_posix() for path in made]
