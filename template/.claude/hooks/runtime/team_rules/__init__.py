"""Applies a team's own rules, from `[[custom_rules]]` in the config."""

import re
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property

from runtime import freshness, globs, layout, scope
from runtime.config.team_rules import SUFFIXES, TeamRule
from runtime.files import load_state
from runtime.findings import Finding
from runtime.index import headers
from runtime.layers import layer_of
from runtime.outcome import Outcome, not_checked
from runtime.team_rules import search
from runtime.workspace import Workspace

_EXCEPTION = r"harness-allow\s+([\w-]+)\s*:[^\w\n]*\w"
# The config, which spells out what its rules look for, and what the harness keeps beside it.
_RECORDS = r"\.claude/harness[-.][^/]+|\.copier-answers[^/]*\.yml"
_SLOWEST_PACE = 200_000  # characters a second
_SPARE_SECONDS = 3.0


class TeamRules:
    """For one run: a rule that proves unusable is not tried again."""

    def __init__(self, workspace: Workspace) -> None:
        self._root, self._home, self._config = workspace.root, workspace.home, workspace.config
        self._scope = scope.Scope(workspace.root, workspace.config.exclude)
        self._rules = [rule for rule in self._config.team_rules.values() if rule.severity != "off"]
        self._unusable: dict[str, str] = {}  # why, by rule
        self._spare_seconds = {rule.id: _SPARE_SECONDS for rule in self._rules}

    def covering(self, name: str) -> list[TeamRule]:
        """The rules that may apply to a file, as far as its name tells."""
        if not self._rules or not self._scope.is_own(name):
            return []
        rules = [
            rule
            for rule in self._rules
            if (not rule.language or name.endswith(SUFFIXES[rule.language]))
            and (not rule.paths or globs.matches(name, rule.paths))
            and not globs.matches(name, rule.exclude)
            and (not rule.layers or self._scope.is_source(name))
        ]
        # Last, because it reads the merge state.
        return rules if rules and not self._is_of_the_harness(name) else []

    def check(self, name: str, before: str = "") -> Outcome:
        """`before` is the file's earlier text: of several equal matches, it tells which is the new one."""
        rules = self.covering(name)
        if not rules or not freshness.stamp(self._root / name):
            return Outcome()
        try:
            text = scope.read_source(self._root / name)
        except OSError as error:
            return not_checked(name, error.strerror)
        if "\0" in text:
            return Outcome()
        findings: list[Finding] = []
        for rule in rules:
            if rule.id in self._unusable:
                continue
            if rule.layers and layer_of(headers.package_of(text), self._config) not in rule.layers:
                continue
            try:
                if spans := self._spans(rule, name, text):
                    findings += _findings(rule, name, text, spans, before)
            except search.UnusableRuleError as error:
                self._unusable[rule.id] = (
                    f"The rule {rule.id} of {layout.CONFIG} was not applied, from {name} on: {error}"
                )
        return Outcome(tuple(findings), frozenset([name]), dict(self._unusable))

    def _is_of_the_harness(self, name: str) -> bool:
        return name in self._installed or bool(re.fullmatch(_RECORDS, name))

    @cached_property
    def _installed(self) -> Collection[str]:
        files: Collection[str] = load_state(self._home / layout.MERGE_STATE).get("files", ())
        return files

    def _spans(self, rule: TeamRule, name: str, text: str) -> list[search.Span]:
        if not rule.regex:
            return search.by_pattern(rule.pattern, "tsx" if name.endswith(".tsx") else rule.language, text)
        # A regex that stays just under the limit for one file would add up to minutes over many.
        if self._spare_seconds[rule.id] < 0:
            raise search.UnusableRuleError(f"its regex is slow on file after file. {search.REGEX_ADVICE}")
        start = time.process_time()
        spans = search.by_regex(rule.regex, text)
        self._spare_seconds[rule.id] += len(text) / _SLOWEST_PACE - (time.process_time() - start)
        return spans


def _findings(
    rule: TeamRule, name: str, text: str, spans: list[search.Span], before: str
) -> Iterator[Finding]:
    lines, old_lines = text.split("\n"), set(map(str.strip, before.splitlines()))
    line_ends = [found.start() for found in re.finditer("\n", text)]
    excepted = _excepted_rows(rule.id, lines)
    rows = {span: bisect_left(line_ends, span[0]) for span in spans}
    seen: Counter[str] = Counter()
    for (start, end), row in sorted(rows.items(), key=lambda item: lines[item[1]].strip() not in old_lines):
        if row in excepted:
            continue
        # A checksum, so that the baseline never holds a secret; of what formatters leave alone.
        essence = re.sub(r"""[\s"',;]""", "", text[start:end])
        subject = f"{freshness.digest(essence) >> 32:08x}"
        seen[subject] += 1
        subject += f"-{seen[subject]}"
        column = start - (line_ends[row - 1] if row else -1)
        yield Finding(
            name, row + 1, column, rule.id, rule.severity, name, subject, rule.message, rule.why, rule.fix
        )


def _excepted_rows(rule_id: str, lines: list[str]) -> set[int]:
    """An exception covers its own line; the next one too if it stands alone."""
    rows: set[int] = set()
    for row, line in enumerate(lines):
        if "harness-allow" in line and rule_id in re.findall(_EXCEPTION, line):
            rows.update((row, row + 1) if re.match(r"\W*harness-allow", line) else (row,))
    return rows
