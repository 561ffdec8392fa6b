"""Errors as a person is shown them: no traceback."""

import os


class HarnessError(Exception):
    """Says what went wrong, what state things are in and what to do."""


def describe(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name == "ast_grep_py":
        return os.environ.get("HARNESS_SETUP_ERROR", str(error))
    return str(error) if isinstance(error, HarnessError | OSError) else f"{type(error).__name__}: {error}"
