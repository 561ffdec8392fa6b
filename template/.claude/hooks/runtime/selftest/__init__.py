"""Proves that the guards are alive, by sending events through the commands that Claude Code would run."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Result(NamedTuple):
    status: Literal["ok", "off", "note", "FAIL"]  # off: on purpose
    subject: str
    detail: str
    remedy: str = ""


def failures(results: Iterable[Result]) -> int:
    return sum(result.status == "FAIL" for result in results)


def render(results: Iterable[Result]) -> str:
    lines = []
    for status, subject, detail, remedy in results:
        text = f"{subject}: {detail}" + (f"\nFix: {remedy}" if remedy else "")
        lines.append(f"{status:<5} " + text.replace("\n", "\n      "))
    return "\n".join(lines)
