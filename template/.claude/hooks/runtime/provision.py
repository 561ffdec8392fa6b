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
INSTALL_SECONDS = 120
# Offline, each attempt costs seconds, and hooks come on every tool call.
RETRY_SECONDS = 300


def prepare(cache: str, pin: str, arguments: list[str], *, patient: bool) -> str:
    """Returns the cache folder to use. Without the parser the harness still runs, and says what it lacks."""
    try:
        cache = _usable(cache)
        environment = Path(cache, "environments", pin)
        with locked(environment / "lock"):
            python = _interpreter_of(environment) or _build(environment, patient=patient)
    except (HarnessError, OSError) as error:
        os.environ["HARNESS_SETUP_ERROR"] = (
            f"the parser ({pin}) could not be installed: {str(error).rstrip('.')}. "
            f"Mend that, then run `{layout.LAUNCHER} selftest`"
        )
        return cache
    if python != _base_interpreter():
        # The parser is compiled for the Python that built the environment.
        start = str(Path(__file__).with_name("start.py"))
        sys.exit(subprocess.call([python, "-I", "-S", start, "ready", cache, pin, *arguments]))
    sys.dont_write_bytecode = False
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


def _base_interpreter() -> str:
    # A virtual environment may be gone tomorrow, and a `python3` link may lead to another version.
    return Path(os.path.realpath(getattr(sys, "_base_executable", sys.executable))).as_posix()


def _build(environment: Path, *, patient: bool) -> str:
    failure, packages, python = environment / "failure", environment / "packages", _base_interpreter()
    if not patient and failure.is_file() and time.time() - failure.stat().st_mtime < RETRY_SECONDS:
        raise HarnessError(read_text(failure))
    if patient:
        print("Setting up the harness's parser (once per machine)...", file=sys.stderr)
    (environment / "ready").unlink(missing_ok=True)
    shutil.rmtree(packages, ignore_errors=True)
    try:
        _install(python, packages)
        _run(python, "-I", "-S", "-c", _IMPORT_PARSER, str(packages))
    except HarnessError as error:
        shutil.rmtree(packages, ignore_errors=True)
        write_atomically(failure, str(error).encode())
        raise
    failure.unlink(missing_ok=True)
    write_atomically(environment / "ready", os.fsencode(python) + b"\n")
    return python


_IMPORT_PARSER = "import sys; sys.path.append(sys.argv[1]); import ast_grep_py"


def _install(python: str, packages: Path) -> None:
    wanted = ["--target", str(packages), "--require-hashes", "--only-binary", ":all:", "-r", str(PIN_FILE)]
    if uv := shutil.which("uv"):
        try:
            return _run(uv, "pip", "install", "--quiet", "--python", python, *wanted)
        except HarnessError:
            # uv does not read pip's settings, where a company's mirror is often named.
            if not find_spec("venv"):
                raise
    install = ["-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--retries", "1"]
    if subprocess.call([python, "-I", "-c", "import pip"], stderr=subprocess.DEVNULL) == 0:
        return _run(python, *install, *wanted)
    with tempfile.TemporaryDirectory() as venv:
        try:
            _run(python, "-I", "-m", "venv", venv)
        except HarnessError:
            raise HarnessError(f"{python} has neither pip nor venv. Install one of them, or uv") from None
        return _run(os.path.join(venv, "Scripts" if os.name == "nt" else "bin", "python"), *install, *wanted)


def _run(*command: str) -> None:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            timeout=INSTALL_SECONDS,
            # Away from the project, whose own uv settings are not meant for the harness.
            cwd=tempfile.gettempdir(),
            env={**os.environ, "PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0"},
        )
    except subprocess.TimeoutExpired:
        raise HarnessError(f"no answer from the package index in {INSTALL_SECONDS} seconds") from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or [f"status {done.returncode}"]
        raise HarnessError(f"{lines[-1].strip()} (is the package index reachable?)")
