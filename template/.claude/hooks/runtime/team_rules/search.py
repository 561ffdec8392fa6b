"""Finds what a team's rule describes in one text, within a time limit.

A regex is interrupted by a timer. The parser cannot be, so a large text is searched in a fork. Windows has
neither, and runs this file as a script: that is why it imports nothing from the runtime.
"""

import json
import os
import re
import signal
import sys
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ast_grep_py import SgNode

REGEX_SECONDS = 1
PROCESS_SECONDS = 5
REGEX_ADVICE = "Look for nested repeats such as (a+)+."

Span = tuple[int, int]

# A pattern's cost can grow with the square of the text. Up to this many characters, that is about a second.
_QUICK_TEXT = 50_000
# Matches that lie within one another can add up to far more than the text.
_MOST_MATCHED = 20_000_000
_CALL, _CATCH = r"[\w$.]+\(.*\)", r"catch\b.*"
# What is no code, or other code, on its own: the form of such a pattern, a place for it, and its kind there.
_FRAGMENTS = {
    "go": (_CALL, "func f() {{ {} }}", "call_expression"),
    "c": (_CALL, "void f() {{ {}; }}", "call_expression"),
    "python": (r"except\b.*", "try: pass\n{}", "except_clause"),
    "kotlin": (_CATCH, "try {{}} {}", "catch_block"),
    **dict.fromkeys(
        ("java", "javascript", "typescript", "tsx", "csharp", "cpp"), (_CATCH, "try {{}} {}", "catch_clause")
    ),
}


class UnusableRuleError(Exception):
    """Says why the rule cannot be applied."""


def by_pattern(pattern: str, language: str, text: str) -> list[Span]:
    # The parser would accept it, and never find it.
    if not _is_balanced(pattern) and not _is_balanced(re.sub(r"""(["'`]).*?\1""", "", pattern)):
        raise UnusableRuleError("its pattern has a bracket without a partner.")
    if len(text) <= _QUICK_TEXT:
        spans = _pattern_spans(pattern, language, text)
    elif sys.platform == "win32":
        spans = in_a_script("pattern", pattern, language, text)
    else:
        spans = _in_a_fork(pattern, language, text)
    if sum(end - start for start, end in spans) > _MOST_MATCHED:
        raise UnusableRuleError("its pattern matches the same code thousands of times over.")
    return spans


def by_regex(regex: str, text: str) -> list[Span]:
    if sys.platform == "win32":
        return in_a_script("regex", regex, text)
    # CPU time, so that a busy machine does not fail a sound rule.
    previous = signal.signal(signal.SIGVTALRM, _time_is_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, REGEX_SECONDS)
    try:
        return _regex_spans(regex, text)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _is_balanced(code: str) -> bool:
    return all(
        code.count(opening) == code.count(closing) for opening, closing in zip("([{", ")]}", strict=True)
    )


def _time_is_up(*_: object) -> None:
    raise UnusableRuleError(f"its regex took more than {REGEX_SECONDS} s. {REGEX_ADVICE}")


def _regex_spans(regex: str, text: str) -> list[Span]:
    return [found.span() for found in re.finditer(regex, text, re.M)]


def _pattern_spans(pattern: str, language: str, text: str) -> list[Span]:
    query: Any = pattern
    if language in _FRAGMENTS:
        form, place, kind = _FRAGMENTS[language]
        if re.fullmatch(form, pattern.strip(), re.DOTALL):
            query = {"context": place.format(pattern.strip()), "selector": kind}
    try:
        nodes = _tree(text, language).find_all(pattern=query)
    except RuntimeError as error:
        # The last of the numbered causes is the one that speaks of the pattern.
        causes = re.findall(r"^ +\d+: (.*?\.)(?: |$)", str(error).partition("Stack backtrace")[0], re.M)
        raise UnusableRuleError(
            f"its pattern is not one piece of {language}. {''.join(causes[-1:])}"
        ) from None
    return sorted({(place.start.index, place.end.index) for place in (node.range() for node in nodes)})


@lru_cache(maxsize=1)
def _tree(text: str, language: str) -> "SgNode":
    from ast_grep_py import SgRoot

    return SgRoot(text, language).root()


def _in_a_fork(pattern: str, language: str, text: str) -> list[Span]:
    _tree(text, language)  # parsed here, it serves the next rule too
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            signal.signal(signal.SIGVTALRM, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_VIRTUAL, PROCESS_SECONDS)
            with open(writing, "wb") as pipe:
                pipe.write(_answer("pattern", pattern, language, text))
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return _spans_in(answer, "pattern")


def in_a_script(kind: str, *arguments: str) -> list[Span]:
    import subprocess

    command, job = [sys.executable, "-I", "-S", __file__], json.dumps([sys.path, kind, *arguments])
    try:
        answer = subprocess.check_output(command, input=job.encode(), timeout=PROCESS_SECONDS)
    except subprocess.SubprocessError:
        answer = b""
    return _spans_in(answer, kind)


def _answer(kind: str, *arguments: str) -> bytes:
    """The spans, or why there are none, for another process to read."""
    try:
        return json.dumps(
            _regex_spans(*arguments) if kind == "regex" else _pattern_spans(*arguments)
        ).encode()
    except UnusableRuleError as error:
        return json.dumps(str(error)).encode()


def _spans_in(answer: bytes, kind: str) -> list[Span]:
    found = json.loads(answer) if answer else f"its {kind} did not finish within {PROCESS_SECONDS} s."
    if isinstance(found, str):
        raise UnusableRuleError(found)
    return [(start, end) for start, end in found]


if __name__ == "__main__":
    sys.path[:], *request = json.load(sys.stdin)
    sys.stdout.buffer.write(_answer(*request))
