"""Findings as people, agents and other programs read them."""

from typing import NamedTuple

from runtime.findings import Finding

LEVELS = {"block": "error", "warn": "warning"}


class Report(NamedTuple):
    """The outcome of `harness check`."""

    findings: list[Finding]
    files: int  # how many were checked
    in_baseline: int  # findings left out as old debt
    problems: list[str]  # what could not be checked, and why
    notes: list[str]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def blocking(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "block"]


def warnings(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "warn"]
