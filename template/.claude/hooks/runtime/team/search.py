"""Finds what a team's rule describes in one text."""

import re
import signal
import sys
from typing import TYPE_CHECKING, Any

from runtime.errors import HarnessError

if TYPE_CHECKING:
    from ast_grep_py import SgNode

REGEX_SECONDS = 1

Span = tuple[int, int]

# On its own, a call reads as a conversion or a declaration in these languages.
_CALL_IN_CONTEXT = {"go": "func f() {{ {} }}", "c": "void f() {{ {}; }}"}


class UnusableRuleError(HarnessError):
    """The rule cannot be applied, to this file or any other."""


def by_pattern(pattern: str, language: str, tree: "SgNode") -> list[Span]:
    try:
        nodes = tree.find_all(pattern=pattern)
        if language in _CALL_IN_CONTEXT and re.fullmatch(r"[\w$.]+\(.*\)", pattern):
            context = _CALL_IN_CONTEXT[language].format(pattern)
            call: Any = {"context": context, "selector": "call_expression"}
            nodes += tree.find_all(pattern=call)
    except RuntimeError as error:
        causes = re.findall(r"^ +\d+: (.*?\.)(?: |$)", str(error).partition("Stack backtrace")[0], re.M)
        raise UnusableRuleError(f"its pattern is not one piece of {language}. {causes[-1]}") from None
    return sorted({(node.range().start.index, node.range().end.index) for node in nodes})


def by_regex(regex: str, text: str) -> list[Span]:
    try:
        return _timed_spans(regex, text)
    except TimeoutError:
        raise UnusableRuleError(
            f"its regex took more than {REGEX_SECONDS} s. Look for nested repeats such as (a+)+."
        ) from None


if sys.platform == "win32":
    _SEARCH = (
        "import json, re, sys; regex, text = json.load(sys.stdin); "
        "print(json.dumps([found.span() for found in re.finditer(regex, text, re.M)]))"
    )

    def _timed_spans(regex: str, text: str) -> list[Span]:
        # Without timer signals, only another process can be stopped.
        import json
        import subprocess

        command, job = [sys.executable, "-I", "-S", "-c", _SEARCH], json.dumps([regex, text]).encode()
        try:
            output = subprocess.check_output(command, input=job, timeout=REGEX_SECONDS + 1)
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        return [(start, end) for start, end in json.loads(output)]

else:

    def _timed_spans(regex: str, text: str) -> list[Span]:
        # CPU time, so that a busy machine does not fail a sound rule.
        previous = signal.signal(signal.SIGVTALRM, _time_is_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, REGEX_SECONDS)
        try:
            return [found.span() for found in re.finditer(regex, text, re.M)]
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)

    def _time_is_up(*_: object) -> None:
        raise TimeoutError
