"""Findings as text: in full for a terminal, and within a budget for the agent."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from runtime import layout
from runtime.files import read_text
from runtime.findings import Finding
from runtime.report import LEVELS, Report, blocking, counted, warnings

_WIDEST_SOURCE = 160
_LONGEST_FINDING = 1200


def render(report: Report, root: Path) -> str:
    blocks = [*_with_source(report.findings, root), by_rule(one.rule for one in report.findings)]
    return "\n\n".join(filter(None, [*blocks, "\n".join([*report.notes, summary(report)])]))


def summary(report: Report) -> str:
    errors, warned = len(blocking(report.findings)), len(warnings(report.findings))
    found = (
        f"{counted(errors, 'error')} and {counted(warned, 'warning')}" if report.findings else "No findings"
    )
    debt = f" The baseline hides {counted(report.in_baseline, 'old finding')}." if report.in_baseline else ""
    return f"{found} in {counted(report.files, 'file')} checked.{debt}"


def by_rule(rules: Iterable[str]) -> str:
    counts = sorted(Counter(rules).items(), key=lambda item: (-item[1], item[0]))
    return "\n".join(f"{count:7,}  {rule}" for rule, count in counts)


def within(limit: int, heading: str, findings: list[Finding]) -> str:
    """The first findings that fit in `limit` characters, and how many do not. Nothing if there is none."""
    if not findings:
        return ""
    blocks, explained, room = [heading], set(), limit - len(heading) - 120
    for finding in findings:
        block = _described(finding._replace(why="") if finding.rule in explained else finding)
        blocks.append(block[:_LONGEST_FINDING])
        explained.add(finding.rule)
        room -= len(blocks[-1]) + 2
        if room < 0:
            blocks.pop()
            left_out = counted(len(findings) - len(blocks) + 1, "more finding")
            blocks.append(f"{left_out} left out. `{layout.LAUNCHER} check` lists them all.")
            break
    return "\n\n".join(blocks)


def listed(heading: str, lines: list[str], most: int = 10) -> str:
    """A heading over its first few lines. Nothing if there is none."""
    rest = [f"and {len(lines) - most:,} more"] if len(lines) > most else []
    return "\n  ".join([heading, *(line[:400] for line in lines[:most]), *rest]) if lines else ""


def _described(finding: Finding, source: Iterable[str] = ()) -> str:
    place = f"{finding.path}:{finding.line}:{finding.column}"
    advice = [f"{label}: {text}" for label, text in (("Why", finding.why), ("Fix", finding.fix)) if text]
    return "\n  ".join(
        [f"{place}: {LEVELS[finding.severity]} [{finding.rule}]", *source, finding.problem, *advice]
    )


def _with_source(findings: list[Finding], root: Path) -> Iterator[str]:
    for name, group in groupby(findings, key=lambda finding: finding.path):
        lines = read_text(root / name).split("\n")
        for finding in group:
            yield _described(finding, _excerpt("".join(lines[finding.line - 1 : finding.line]), finding))


def _excerpt(line: str, finding: Finding) -> list[str]:
    indent = len(line) - len(line.lstrip())
    start = max(min(indent, finding.column - 1), finding.column - _WIDEST_SOURCE // 2)
    shown = "".join(char if char.isprintable() else " " for char in line[start : start + _WIDEST_SOURCE])
    number = str(finding.line)
    return [f"{number} | {shown.rstrip()}", f"{' ' * len(number)} | {' ' * (finding.column - 1 - start)}^"]
