"""The built-in rules, and what their docstrings say about them."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from runtime import catalogue
from runtime.config import Config
from runtime.findings import Severity
from runtime.model.unit import Unit
from runtime.rules import Violation


class Rule(NamedTuple):
    id: str
    check: Callable[[Unit], Iterable[Violation]]
    each_place: bool


class Description(NamedTuple):
    summary: str
    why: str
    details: tuple[str, ...]  # paragraphs
    config: str  # TOML that the examples need
    bad: str
    good: str


@cache
def rules() -> tuple[Rule, ...]:
    modules = {name: _module(name) for name in catalogue.rule_ids()}
    return tuple(Rule(name, each.check, getattr(each, "EACH_PLACE", False)) for name, each in modules.items())


def severity(rule: str, config: Config) -> Severity:
    return config.severity.get(rule) or _default_severity(rule)


@cache
def describe(rule: str) -> Description:
    prose, *parts = re.split(r"^(Config|Bad|Good):\n", _module(rule).__doc__ or "", flags=re.MULTILINE)
    summary, why, *details = (" ".join(each.split()) for each in prose.strip().split("\n\n"))
    blocks = {
        name: re.sub(r"(?m)^    ", "", text).strip()
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }
    why = why.removeprefix("Why: ")
    return Description(summary, why, tuple(details), blocks.get("Config", ""), blocks["Bad"], blocks["Good"])


@cache
def _default_severity(rule: str) -> Severity:
    default: Severity = getattr(_module(rule), "SEVERITY", "block")
    return default


def _module(rule: str) -> ModuleType:
    return import_module(f"runtime.rules.{rule.replace('-', '_')}")
