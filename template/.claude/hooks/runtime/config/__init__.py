"""The settings in force: defaults, then what installation detected, the team's file and one person's."""

import os
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from runtime import catalogue, layout
from runtime.config.ddd import Layers, Markers, Thresholds
from runtime.config.extensions import DropIns, Formatting
from runtime.config.github import Github
from runtime.config.guards import ForbiddenCommand, Protection
from runtime.config.memory import Memory
from runtime.config.project import ProjectFacts
from runtime.config.schema import overlay, unknown
from runtime.config.team_rules import TeamRule
from runtime.files import NOT_UTF_8
from runtime.findings import Severity

_FILES = (layout.PROJECT_FACTS, layout.CONFIG, layout.LOCAL_CONFIG)


class Config(NamedTuple):
    profile: Literal["pragmatic", "strict"] = "pragmatic"
    exclude: tuple[str, ...] = ()
    project: ProjectFacts = ProjectFacts()
    severity: Mapping[str, Severity] = {}
    layers: Layers = Layers()
    markers: Markers = Markers()
    thresholds: Thresholds = Thresholds()
    protect: Protection = Protection()
    forbidden_commands: tuple[ForbiddenCommand, ...] = ()
    custom_rules: tuple[TeamRule, ...] = ()
    github: Github = Github()
    memory: Memory = Memory()
    format: Formatting = Formatting()
    drop_ins: DropIns = DropIns()
    hooks: Mapping[str, bool] = {}

    @property
    def team_rules(self) -> dict[str, TeamRule]:
        """The `custom_rules` by id, each with the severity that is in force."""
        return {
            rule.id: rule._replace(severity=self.severity.get(rule.id, rule.severity))
            for rule in self.custom_rules
        }


def load(root: Path, home: Path | None = None) -> tuple[Config, tuple[str, ...]]:
    """The config, and what is wrong in it. A value that is wrong keeps its default.

    A worktree lacks the files that are git-ignored or not yet committed, and takes those from `home`.
    """
    texts = {}
    unreadable = []
    for name in _FILES:
        path = (home if home and not (root / name).exists() else root) / name
        try:
            # A legacy byte does no harm in a comment. In a value, the schema names it.
            texts[name] = path.read_text(encoding="utf-8-sig", errors="surrogateescape")
        except FileNotFoundError:
            if os.path.islink(path):
                unreadable.append(f"{name}: links to {os.readlink(path)}, which does not exist.")
        except OSError as error:
            unreadable.append(f"{name}: cannot be read ({error.strerror}).")
    config, problems = _parse(tuple(texts.items()))
    return config, (*unreadable, *problems)


@lru_cache(maxsize=8)
def _parse(texts: tuple[tuple[str, str], ...]) -> tuple[Config, tuple[str, ...]]:
    config = Config()
    reported = []
    for name, text in texts:
        problems: list[str] = []
        table = _table(name, text, problems)
        config = _with_sound_names(overlay(config, table, problems), problems)
        reported += [f"{name}: {problem}" for problem in problems]
    return config, tuple(reported)


def _table(name: str, text: str, problems: list[str]) -> dict[str, object]:
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        problems.append(f"the file {NOT_UTF_8}" if "\0" in text else f"invalid TOML: {error}.")
        return {}
    if name != layout.LOCAL_CONFIG:
        return table
    # Rules are the team's: CI and ArchUnit never see this file.
    problems += [f"{key}: only [hooks] can be set for one person." for key in table if key != "hooks"]
    return {"hooks": table.get("hooks", {})}


def _with_sound_names(config: Config, problems: list[str]) -> Config:
    severity, hooks = dict(config.severity), dict(config.hooks)
    team_ids = [rule.id for rule in config.custom_rules]
    twice = sorted({name for name in team_ids if team_ids.count(name) > 1})
    if twice:
        problems += [f"custom_rules: the id {name!r} is used twice." for name in twice]
        first = {rule.id: rule for rule in reversed(config.custom_rules)}
        config = config._replace(custom_rules=tuple(reversed(first.values())))
    if severity:
        rules = [*catalogue.rule_ids(), *team_ids]
        for name in sorted(severity.keys() - set(rules)):
            problems.append(f"severity: {unknown('rule', name, rules)}")
            del severity[name]
    if hooks:
        for name in sorted(hooks.keys() - catalogue.hook_names()):
            problems.append(f"hooks: {unknown('hook', name, catalogue.hook_names())}")
            del hooks[name]
    return config._replace(severity=severity, hooks=hooks)
