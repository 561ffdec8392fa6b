"""Checks the whole project, or a part of it. A result is reused until something that it rests on changes."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import NamedTuple

from runtime import baseline, checking, freshness, scope
from runtime.checking import parallel
from runtime.checking.files import check_sources
from runtime.checking.parallel import Progress
from runtime.findings import Finding
from runtime.index import EarlierIndex, Index, Question, store
from runtime.index.locator import folder_of
from runtime.outcome import Outcome, merged, not_checked
from runtime.team_rules import TeamRules
from runtime.workspace import Workspace

_LARGEST_BATCH = 50
_FOLDERS_IN_A_RUN = 8  # on average


class _Batch(NamedTuple):
    outcomes: dict[str, Outcome]  # by file
    asked: tuple[Question, ...]
    fingerprint: int | None  # of the answers; None if the outcomes must not be reused


class ProjectCheck:
    def __init__(self, workspace: Workspace, progress: Progress | None = None) -> None:
        self.index = Index(workspace)
        self._workspace, self._progress = workspace, progress
        self._key = store.code_version(""), workspace.config

    def run(self, names: Collection[str] | None = None) -> Outcome:
        """Every rule on these files, or on all. Those that are out of scope are passed over."""
        listing = self.index.locator.survey()
        wanted = set(listing) if names is None else set(listing).intersection(names)
        return merged([*self._ddd_outcomes(wanted), *self._team_outcomes(wanted)])

    def broken_by(self, earlier: Mapping[str, str | None]) -> list[Finding]:
        """New findings in other files that were not there while these files had their `earlier` text."""
        locator, workspace = self.index.locator, self._workspace
        sources = {
            name: text
            for name, text in earlier.items()
            if locator.scope.is_production(name) or name.endswith(scope.LOMBOK_CONFIG)
        }
        if not sources:
            return []
        others = merged(self._ddd_outcomes(set(locator.survey()) - earlier.keys()))
        suspects = baseline.new_among(others.findings, workspace)
        past = EarlierIndex(workspace, locator, sources)
        before = merged(check_sources(sorted({finding.path for finding in suspects}), past, workspace))
        known = set(map(baseline.entry, before.findings))
        return [finding for finding in suspects if baseline.entry(finding) not in known]

    def _ddd_outcomes(self, wanted: set[str]) -> Iterator[Outcome]:
        if not checking.has_ddd_rules(self._workspace):
            return
        locator = self.index.locator
        for name, cause in locator.unreadable.items():
            if name in wanted and locator.scope.is_source(name):
                yield not_checked(name, cause)
        cache = self._workspace.shared_cache / "ddd-results"
        saved: dict[tuple[str, ...], _Batch] = store.load(cache, self._key) or {}
        batches = {names: saved.get(names) for names in _batches(self.index.source_names())}
        needed = [names for names in batches if not wanted.isdisjoint(names)]
        stale = [list(names) for names in needed if not self._holds(batches[names])]
        questions: dict[Question, Question] = {}
        for batch in parallel.each(self._check_batch, stale, self._progress):
            # Equal questions become one object, which is stored once.
            asked = tuple(questions.setdefault(question, question) for question in batch.asked)
            batches[tuple(batch.outcomes)] = batch._replace(asked=asked)
        if stale or batches.keys() != saved.keys():
            store.save(cache, self._key, batches)
        if batches.keys() != saved.keys():
            self.index.forget_gone()
        for done in filter(None, map(batches.get, needed)):
            yield from (outcome for name, outcome in done.outcomes.items() if name in wanted)

    def _holds(self, batch: _Batch | None) -> bool:
        return batch is not None and batch.fingerprint == self.index.fingerprint(batch.asked)

    def _check_batch(self, names: list[str]) -> _Batch:
        self.index.asked = set()
        outcomes = dict(zip(names, check_sources(names, self.index, self._workspace), strict=True))
        asked = tuple(self.index.asked)
        sound = self.index.settled and not any(outcome.problems for outcome in outcomes.values())
        return _Batch(outcomes, asked, self.index.fingerprint(asked) if sound else None)

    def _team_outcomes(self, wanted: set[str]) -> Iterator[Outcome]:
        rules, root = TeamRules(self._workspace), self._workspace.root
        stamps = {
            name: stamp for name in wanted if rules.covering(name) and (stamp := freshness.stamp(root / name))
        }
        if not stamps:
            return
        cache = self._workspace.cache / "team-results"
        saved: dict[str, tuple[freshness.Stamp, Outcome]] = store.load(cache, self._key) or {}
        stale = [[name] for name in sorted(stamps) if name not in saved or saved[name][0] != stamps[name]]
        outcomes = parallel.each(partial(_check_team_batch, rules), stale, self._progress)
        for (name,), outcome in zip(stale, outcomes, strict=True):
            saved[name] = () if outcome.problems else stamps[name], outcome
        if stale:
            store.save(cache, self._key, saved)
        yield from (saved[name][1] for name in stamps)


def _check_team_batch(rules: TeamRules, names: list[str]) -> Outcome:
    return merged(map(rules.check, names))


def _batches(names: list[str]) -> Iterator[tuple[str, ...]]:
    """Neighbours ask about much the same types, so they are checked together.

    A folder's name decides whether it starts a batch, so that a new file moves few others to another.
    """
    run: list[str] = []
    for folder, files in groupby(names, folder_of):
        if (freshness.digest(folder) >> 32) % _FOLDERS_IN_A_RUN == 0:
            yield from _cut(run)
            run = []
        run += files
    yield from _cut(run)


def _cut(names: list[str]) -> Iterator[tuple[str, ...]]:
    return (tuple(names[at : at + _LARGEST_BATCH]) for at in range(0, len(names), _LARGEST_BATCH))
