"""Errors as a person is shown them: no traceback."""

import os


class HarnessError(Exception):
    """Says what went wrong, what state things are in and what to do."""


def is_about_the_parser(error: BaseException) -> bool:
    return isinstance(error, ImportError) and (error.name or "").startswith("ast_grep_py")


def describe(error: BaseException) -> str:
    if is_about_the_parser(error):
        folder = os.path.join(os.environ.get("HARNESS_CACHE_DIR", ""), "environments")
        damaged = f"the parser cannot be loaded ({error}). Delete {folder}, and it is installed again"
        return os.environ.get("HARNESS_SETUP_ERROR", damaged)
    return str(error) if isinstance(error, HarnessError | OSError) else f"{type(error).__name__}: {error}"
