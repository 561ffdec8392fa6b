"""Shows the user that the harness is on, so that its absence is noticed."""

from runtime import git, layout
from runtime.errors import HarnessError
from runtime.events import Decision, Event
from runtime.report import counted
from runtime.workspace import Workspace

_NO_BASELINE = (
    f"There is no {layout.BASELINE}, so old findings block like new ones. "
    f"To record them, a person runs `{layout.LAUNCHER} baseline`."
)


def handle(event: Event, workspace: Workspace) -> Decision | None:
    if event.text("source") == "compact":
        return None
    config = workspace.config
    parts = [f"DDD rules ({config.profile})"] if config.project.is_jvm else []
    parts += [counted(len(config.custom_rules), "team rule")] if config.custom_rules else []
    line = f"Harness on: {', '.join([*parts, 'edit and shell guards'])}."
    if off := sorted(name for name, on in config.hooks.items() if not on):
        line += f" Switched off: {', '.join(off)}."
    try:
        git.require_readable(workspace.root)
    except HarnessError as error:
        line += f"\nCommitted migrations are not protected, and a turn's changes may be missed: {error}"
    if config.project.is_jvm and not workspace.baseline:
        return Decision(notice=f"{line}\n{_NO_BASELINE}", context=_NO_BASELINE)
    return Decision(notice=line)
