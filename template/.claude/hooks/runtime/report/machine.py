"""Findings for other programs: JSON, SARIF 2.1.0 and GitHub's workflow commands."""

import json
import os
from urllib.parse import quote

from runtime.findings import Finding
from runtime.report import LEVELS, Report, text

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_DATA_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY_ESCAPES = {**_DATA_ESCAPES, ":": "%3A", ",": "%2C"}


def as_json(report: Report) -> str:
    findings = [
        {("message" if key == "problem" else key): value for key, value in finding._asdict().items()}
        for finding in report.findings
    ]
    return json.dumps({**report._asdict(), "findings": findings}, indent=2)


def as_sarif(report: Report) -> str:
    examples = {finding.rule: finding for finding in report.findings}
    rules = [
        {
            "id": rule,
            "shortDescription": {"text": rule},
            "fullDescription": {"text": example.why or example.problem},
            "help": {"text": example.why or example.problem},
            "defaultConfiguration": {"level": LEVELS[example.severity]},
        }
        for rule, example in sorted(examples.items())
    ]
    messages = [("error", problem) for problem in report.problems] + [("note", n) for n in report.notes]
    invocation = {
        "executionSuccessful": not report.problems,
        "toolExecutionNotifications": [
            {"level": level, "message": {"text": message}} for level, message in messages
        ],
    }
    run = {
        "tool": {"driver": {"name": "harness", "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(finding) for finding in report.findings],
    }
    return json.dumps({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _sarif_result(finding: Finding) -> dict[str, object]:
    place = {
        "artifactLocation": {"uri": quote(os.fsencode(finding.path)), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": finding.line, "startColumn": finding.column},
    }
    return {
        "ruleId": finding.rule,
        "level": LEVELS[finding.severity],
        "message": {"text": _message(finding)},
        "locations": [{"physicalLocation": place}],
    }


def as_annotations(report: Report) -> str:
    lines = [
        _command(
            LEVELS[one.severity], _message(one), file=one.path, line=one.line, col=one.column, title=one.rule
        )
        for one in report.findings
    ]
    lines += [_command("error", problem, title="harness") for problem in report.problems]
    lines += [_command("notice", note, title="harness") for note in report.notes]
    return "\n".join([*lines, text.summary(report)])


def _command(name: str, message: str, **properties: object) -> str:
    escapes = str.maketrans(_PROPERTY_ESCAPES)
    listed = ",".join(f"{key}={str(value).translate(escapes)}" for key, value in properties.items())
    return f"::{name} {listed}::{message.translate(str.maketrans(_DATA_ESCAPES))}"


def _message(finding: Finding) -> str:
    return f"{finding.problem}\nFix: {finding.fix}" if finding.fix else finding.problem
