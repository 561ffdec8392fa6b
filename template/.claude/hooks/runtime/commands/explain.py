"""Say what a rule asks for and why, with a bad and a good example. Without RULE, list the rules."""

import argparse
import textwrap

from runtime import catalogue, rulebook
from runtime.config import Config
from runtime.config.schema import unknown
from runtime.config.team_rules import TeamRule
from runtime.errors import HarnessError
from runtime.workspace import Workspace

_WIDTH = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="a rule's id, such as domain-clock")


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    config = workspace.config
    of_team = config.team_rules
    if arguments.rule is None:
        print(_listing(config))
    elif arguments.rule in of_team:
        print(_team_rule(of_team[arguments.rule]))
    elif arguments.rule in catalogue.rule_ids():
        print(_built_in(arguments.rule, config))
    else:
        raise HarnessError(unknown("rule", arguments.rule, [*catalogue.rule_ids(), *of_team]))
    return 0


def _listing(config: Config) -> str:
    rows = [
        (id_, rulebook.severity(id_, config), rulebook.describe(id_).summary) for id_ in catalogue.rule_ids()
    ]
    rows += [(rule.id, rule.severity, rule.message) for rule in config.team_rules.values()]
    width = max(len(row[0]) for row in rows)
    return "\n".join(f"{id_:{width}}  {severity:5}  {summary}" for id_, severity, summary in rows)


def _built_in(rule: str, config: Config) -> str:
    text = rulebook.describe(rule)
    prose = (text.summary, f"Why: {text.why}", *text.details)
    blocks = {"With this config": text.config, "Bad": text.bad, "Good": text.good}
    return "\n\n".join(
        [
            f"{rule} ({rulebook.severity(rule, config)})",
            *(textwrap.fill(each, _WIDTH, break_on_hyphens=False) for each in prose),
            *(f"{title}:\n{textwrap.indent(code, '    ')}" for title, code in blocks.items() if code),
        ]
    )


def _team_rule(rule: TeamRule) -> str:
    shown = {
        key: value
        for key, value in rule._asdict().items()
        if value and key not in ("id", "message", "severity")
    }
    lines = (
        f"{key}: {', '.join(value) if isinstance(value, tuple) else value}" for key, value in shown.items()
    )
    return "\n".join(
        [f"{rule.id} ({rule.severity}), one of this project's own rules", "", rule.message, "", *lines]
    )
