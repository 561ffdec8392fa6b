"""Runs the built-in rules over one file."""

from collections.abc import Iterator

from runtime import rulebook
from runtime.findings import Finding
from runtime.model.aggregates import subdomain_of
from runtime.model.project import Project
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.source.facts import SourceFile


def check(file: SourceFile, project: Project) -> list[Finding]:
    """The file's findings, by place. Severities and exceptions are applied; the baseline is not."""
    if file.generated or not file.types or file.types[-1].kind == "package":
        return []
    unit = project.unit(file)
    findings: list[Finding] = []
    for rule in rulebook.rules():
        if rulebook.severity(rule.id, project.config) != "off" and (violations := list(rule.check(unit))):
            findings += _findings(rule, violations, unit)
    return sorted(findings)


def is_modelled(file: SourceFile, project: Project) -> bool:
    """Whether the file is in the domain or has a marker. Without either, few rules have anything to check."""
    unit = project.unit(file)
    return unit.layer == "domain" or any(each.roles or subdomain_of(each) for each in unit.types)


def _findings(rule: rulebook.Rule, violations: list[Violation], unit: Unit) -> Iterator[Finding]:
    severity, why = rulebook.severity(rule.id, unit.config), rulebook.describe(rule.id).why
    reported = set()
    for at, subject, problem, fix in sorted(violations):
        owner = unit.owner_at(at)
        key = (at if rule.each_place else owner, subject)
        if key not in reported and not _is_allowed(rule.id, at, unit.file):
            reported.add(key)
            place = unit.file.position(at)
            yield Finding(unit.file.path, *place, rule.id, severity, owner, subject, problem, why, fix)


def _is_allowed(rule: str, at: int, file: SourceFile) -> bool:
    # An unused import counts for the first type.
    at = file.types[0].start if any(each.at == at for each in file.imports) else at
    return any(each.rule == rule and each.start <= at < each.end for each in file.allowances)
