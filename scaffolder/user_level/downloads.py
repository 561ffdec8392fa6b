"""A global hook: asks before a download is run unread, or a package is installed from a bare URL.

A project's harness has no such hook, so it fires once, and no repository can switch it off.
"""

import re
from collections.abc import Iterator

from runtime.events import Decision, Event
from runtime.shell import script
from runtime.shell.command import UNKNOWN, Command, options
from runtime.shell.launchers import SHELLS
from runtime.workspace import Workspace

_DOWNLOADERS = ("curl", "wget", "fetch", "http", "https", "xh", "aria2c")
_SUBSTITUTED_DOWNLOAD = re.compile(rf"(?:[$<]\(|`)\s*(?:[\w/]*/)?(?:{'|'.join(_DOWNLOADERS)})\s")
_SHELLS = (*SHELLS, "fish", "csh", "tcsh", "source", ".", "eval")
_INTERPRETER = re.compile(r"python[\d.]*|node|perl|ruby|php|pwsh|powershell")
_POWERSHELL_DOWNLOAD = re.compile(r"(?i)\b(?:iwr|irm|invoke-(?:webrequest|restmethod)|downloadstring|curl)\b")
_POWERSHELL_RUN = re.compile(r"(?i)(?:^|[|;&(])\s*(?:iex|invoke-expression)\b")
_QUOTED = re.compile(r"'[^']*'" + r'|"[^"]*"')

# Each package manager, with the subcommands that take packages.
_INSTALLS = {
    **dict.fromkeys(("pip", "pipx", "uv", "pipenv", "poetry", "pdm"), ("install", "add", "inject", "run")),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("install", "i", "add", "dlx", "exec")),
    **dict.fromkeys(("cargo", "gem", "brew", "conda", "dnf", "yum", "zypper"), ("install", "add")),
    "deno": ("install", "run"),
    "rpm": (),
    "npx": (),
    "uvx": (),
    "bunx": (),
}
# After its first operand, such a command has the arguments of the program that it runs.
_RUNNERS = ("run", "dlx", "exec", "npx", "uvx", "bunx")
_NOT_A_PACKAGE = (
    "-i -f -c --index --index-url --extra-index-url --default-index --find-links --constraint --registry "
    "--proxy --https-proxy --source --channel --python"
)
_PACKAGE_OPTIONS = "-p --package --from --with --spec --git"
_URL = re.compile(r"(?:^|@\s*)((?:(?:git\+)?(?:https?|ftp|ssh|git)://|github:|git@)\S+)")


def handle(event: Event, workspace: Workspace) -> Decision | None:
    commands, text = script.of(event, workspace).commands, event.argument("command")
    bare = _QUOTED.sub("", text) if event.tool == "PowerShell" else ""
    in_powershell = _POWERSHELL_RUN.search(bare) and _POWERSHELL_DOWNLOAD.search(bare)
    if in_powershell or any(_runs_a_download(command, text) for command in commands):
        return Decision(ask="This command runs a download that nobody has read, so the user decides.")
    for command in commands:
        if url := next(_package_urls(command), None):
            shown = re.sub(r"(?<=://)[^/]*@", "", url)
            return Decision(ask=f"This command installs from {shown}, not a registry, so the user decides.")
    return None


def _runs_a_download(command: Command, text: str) -> bool:
    code = _code_of(command)
    if code == "-" and _is_download(command.piped_from):
        return True
    # As in `sh -c "$(curl ...)"` and `bash <(curl ...)`.
    unknown = code == UNKNOWN or (
        code == "-" and UNKNOWN in ((command.stdin or "").strip(), command.stdin_file)
    )
    return unknown and bool(_SUBSTITUTED_DOWNLOAD.search(text))


def _is_download(command: Command | None) -> bool:
    """Also through a filter, as in `curl ... | gunzip`."""
    while command and command.program not in _DOWNLOADERS:
        command = command.piped_from
    return command is not None


def _code_of(command: Command) -> str | None:
    """The script or file that an interpreter runs, "-" for its standard input; None for other programs."""
    if command.program in _SHELLS:
        found = options(command.arguments, "-o -O --rcfile", leading=True)
        if found.has("-n"):
            return None
        first = "-" if found.has("-s") else next(iter(found.operands), "-")
    elif _INTERPRETER.fullmatch(command.program):
        found = options(command.arguments, "-c -e -E -m -p -r --eval", leading=True)
        given = found.value("-c", "-e", "-E", "-m", "-p", "-r", "--eval")
        first = next(iter(found.operands), "-") if given is None else given
    else:
        return None
    return "-" if first == "/dev/stdin" else first


def _package_urls(command: Command) -> Iterator[str]:
    program = command.program.rstrip("0123456789.")
    if program not in _INSTALLS:
        return
    found = options(command.arguments, f"{_NOT_A_PACKAGE} {_PACKAGE_OPTIONS}" if program != "rpm" else "")
    verb = next((word for word in found.operands[:3] if word in _INSTALLS[program]), None)
    if _INSTALLS[program] and not verb:
        return
    packages = found.operands[found.operands.index(verb) + 1 :] if verb else found.operands
    for word in [
        *(packages[:1] if (verb or program) in _RUNNERS else packages),
        *found.values(*_PACKAGE_OPTIONS.split()),
    ]:
        if url := _URL.search(word):
            yield url[1]
