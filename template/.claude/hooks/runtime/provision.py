"""First use on a machine: installs the pinned parser into the user's cache."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from runtime import layout
from runtime.errors import HarnessError
from runtime.files import read_text, write_atomically
from runtime.locks import locked

PIN_FILE = Path(__file__).with_name("parser.pin")
# For each installer. Claude Code must not give up on a hook before uv and pip have both had their turn.
HOOK_SECONDS = 60
COMMAND_SECONDS = 600
# Offline, an attempt costs seconds, or minutes behind a silent firewall, and hooks come on every tool call.
RETRY_SECONDS = 300
RETRY_FACTOR = 30


def prepare(cache: str, pin: str, arguments: list[str]) -> str:
    """Returns the cache folder to use. Without the parser the harness still runs, and says what it lacks."""
    cache = os.path.abspath(cache)
    prepared = Path(cache, "environments", pin)
    try:
        cache = _usable(cache)
        environment = Path(cache, "environments", pin)
        with locked(environment / "lock"):
            python = _interpreter_of(environment) or _borrow(prepared, environment)
            python = python or _build(environment, patient=arguments[:1] != ["hook"])
    except (HarnessError, OSError) as error:
        is_global = os.environ.get("HARNESS_LEVEL") == "global"
        launcher = f"{PIN_FILE.parents[1] / 'harness'} --help" if is_global else f"{layout.LAUNCHER} selftest"
        os.environ["HARNESS_SETUP_ERROR"] = (
            f"the parser ({pin}) could not be installed: {str(error).rstrip('.')}. "
            f"Mend that, then run `{launcher}`"
        )
        return cache
    if python != _base_interpreter():
        # The parser is compiled for the Python that built the environment.
        start = str(Path(__file__).with_name("start.py"))
        sys.exit(subprocess.call([python, "-I", "-S", start, "ready", cache, pin, *arguments]))
    return cache


def _usable(cache: str) -> str:
    """`cache`, or a private temporary folder where the home cannot be written."""
    try:
        os.makedirs(cache, mode=0o700, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except OSError:
        if sys.platform == "win32":
            raise
        cache = os.path.join(tempfile.gettempdir(), f"claude-harness-{os.getuid()}")
        os.makedirs(cache, mode=0o700, exist_ok=True)
        status = os.lstat(cache)
        if status.st_uid != os.getuid() or status.st_mode & 0o077:
            # Code is loaded from the cache, so nothing may run with this one.
            sys.exit(f"error: {cache} is not private. Set HARNESS_CACHE_DIR to a folder of your own.")
    return cache


def _interpreter_of(environment: Path) -> str | None:
    ready = environment / "ready"
    if not ready.is_file() or not (environment / "packages" / "ast_grep_py" / "__init__.py").is_file():
        return None
    python = read_text(ready).removesuffix("\n")
    return python if os.access(python, os.X_OK) else None


def _borrow(prepared: Path, environment: Path) -> str | None:
    """A cache that is ready but read-only, as in a container's image, lends its parser."""
    if python := _interpreter_of(prepared):
        _clear(environment)
        (environment / "packages").symlink_to(prepared / "packages")
        write_atomically(environment / "ready", (prepared / "ready").read_bytes())
    return python


def _clear(environment: Path) -> None:
    (environment / "ready").unlink(missing_ok=True)
    shutil.rmtree(environment / "packages", ignore_errors=True)
    if (environment / "packages").is_symlink():
        (environment / "packages").unlink()


def _base_interpreter() -> str:
    # A virtual environment may be gone tomorrow, and a `python3` link may lead to another version.
    return Path(os.path.realpath(getattr(sys, "_base_executable", sys.executable))).as_posix()


def _build(environment: Path, *, patient: bool) -> str:
    failure, packages, python = environment / "failure", environment / "packages", _base_interpreter()
    started, seconds = time.time(), COMMAND_SECONDS if patient else HOOK_SECONDS
    # The time of that file is when a hook may try again.
    if not patient and failure.is_file() and started < failure.stat().st_mtime:
        raise HarnessError(read_text(failure))
    if patient:
        print("Setting up the harness's parser (once per machine)...", file=sys.stderr)
    _clear(environment)
    try:
        _install(python, packages, seconds)
        _run(seconds, python, "-I", "-S", "-c", _IMPORT_PARSER, str(packages))
    except HarnessError as error:
        _clear(environment)
        write_atomically(failure, str(error).encode())
        retry = time.time() + max(RETRY_SECONDS, RETRY_FACTOR * (time.time() - started))
        os.utime(failure, (retry, retry))
        raise
    failure.unlink(missing_ok=True)
    write_atomically(environment / "ready", os.fsencode(python) + b"\n")
    return python


_IMPORT_PARSER = "import sys; sys.path.append(sys.argv[1]); import ast_grep_py"


def _install(python: str, packages: Path, seconds: int) -> None:
    wanted = ["--target", str(packages), "--require-hashes", "--only-binary", ":all:", "-r", str(PIN_FILE)]
    if uv := shutil.which("uv"):
        try:
            return _run(seconds, uv, "pip", "install", "--quiet", "--python", python, *wanted)
        except HarnessError:
            # uv does not read pip's settings, where a company's mirror is often named.
            if not find_spec("venv"):
                raise
    install = ["-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--retries", "1"]
    if subprocess.call([python, "-I", "-c", "import pip"], stderr=subprocess.DEVNULL) == 0:
        return _run(seconds, python, *install, *wanted)
    with tempfile.TemporaryDirectory() as venv:
        try:
            _run(seconds, python, "-I", "-m", "venv", venv)
        except HarnessError:
            raise HarnessError(f"{python} has neither pip nor venv. Install one of them, or uv") from None
        inner = os.path.join(venv, "Scripts" if os.name == "nt" else "bin", "python")
        return _run(seconds, inner, *install, *wanted)


def _run(seconds: int, *command: str) -> None:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            timeout=seconds,
            # Away from the project, whose own uv settings are not meant for the harness.
            cwd=tempfile.gettempdir(),
            env={**os.environ, "PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0"},
        )
    except subprocess.TimeoutExpired:
        raise HarnessError(f"no answer from the package index in {seconds} seconds") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or [f"status {done.returncode}"]
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        question = f"is the package index reachable, and has it a wheel for Python {version} on this system?"
        raise HarnessError(f"{lines[-1].strip()} ({question})")
