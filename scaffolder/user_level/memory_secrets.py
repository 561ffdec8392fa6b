"""A global hook: refuses a secret in a memory file, unless the project's own harness does."""

from pathlib import Path

from runtime import config, layout
from runtime.events import Decision, Event
from runtime.files import text_or_nothing
from runtime.memory import secret_guard
from runtime.workspace import Workspace


def handle(event: Event, workspace: Workspace) -> Decision | None:
    refusal = secret_guard.handle(event, workspace)
    project = Path(workspace.env.get("CLAUDE_PROJECT_DIR") or event.cwd)
    return None if refusal and _guards_itself(project) else refusal


def _guards_itself(project: Path) -> bool:
    return (
        (project / layout.LAUNCHER).is_file()
        and f'DIR/{layout.LAUNCHER}\\" hook PreToolUse' in text_or_nothing(project / layout.SETTINGS)
        and config.load(project)[0].hooks.get("memory_secrets", True)
    )
