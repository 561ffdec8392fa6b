"""Runs the project's formatter on one file, and never leaves that file half written."""

from pathlib import Path

from runtime import layout, processes
from runtime.events import Decision
from runtime.extensions import formatters
from runtime.extensions.formatters import Formatter
from runtime.files import read_verbatim, write_verbatim
from runtime.workspace import Workspace

# Reformatted, the harness's own files would conflict with every update.
_LEFT_ALONE = (".claude/", f"{layout.MEMORY}/")


def format_file(name: str, workspace: Workspace) -> Decision | None:
    path = workspace.root / name
    formatter = None if name.startswith(_LEFT_ALONE) else formatters.for_file(name, workspace)
    if not formatter or not path.is_file():
        return None
    before = read_verbatim(path)
    if problem := _run(formatter, path, before, workspace):
        if not path.exists() or read_verbatim(path) != before:
            write_verbatim(path, before)
        text = f"{name} was saved but not formatted: {formatter.name} {problem}"
        return Decision(context=text, notice=text)
    if read_verbatim(path) == before:
        return None
    return Decision(
        context=f"{formatter.name} reformatted {name}. Read the lines again before you edit them."
    )


def _run(formatter: Formatter, path: Path, text: str, workspace: Workspace) -> str:
    """What went wrong, if anything."""
    if not formatter.program:
        return "is not installed."
    if text.encode(errors="replace").decode() != text:
        return "would damage it, as it is not UTF-8."
    seconds = workspace.config.format.seconds
    done = processes.run(
        [formatter.program, *formatter.arguments],
        cwd=formatter.folder,
        env={**workspace.env, "RUSTUP_AUTO_INSTALL": "0", "NO_COLOR": "1"},
        seconds=seconds,
        stdin=text if formatter.filters else "",
    )
    if done.status is None:
        return f"was stopped after {seconds} seconds."
    if done.status:
        return f"ended with status {done.status}.\n{(done.stderr.strip() or done.stdout.strip())[:600]}"
    if formatter.filters and done.stdout not in ("", text):
        write_verbatim(path, done.stdout)
    return ""
