"""The labels that say what an issue is, and how far it has come. Outsiders cannot set labels."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import Literal
from urllib.parse import quote

from scaffolder.github.api import Api, GithubError

Kind = Literal["feature", "bug", "question"]
# Of several on one issue, the first counts: a feature needs a higher level than a bug.
KINDS: dict[Kind, str] = {"feature": "enhancement", "bug": "bug", "question": "question"}

TRIAGED = "harness:triaged"
NEEDS_APPROVAL = "harness:needs-approval"
APPROVED = "harness:approved"
ATTEMPTED = "harness:attempted"

_LOOKS = {
    "bug": ("d73a4a", "Something does not work as it should"),
    "enhancement": ("a2eeef", "A new or changed behaviour"),
    "question": ("d876e3", "Asks how something works"),
    TRIAGED: ("ededed", "Classified by the harness"),
    NEEDS_APPROVAL: ("fbca04", f"No fix is attempted until a maintainer adds {APPROVED}"),
    APPROVED: ("0e8a16", "A maintainer asks the harness to attempt a fix"),
    ATTEMPTED: ("ededed", "The harness attempted a fix: see its comment"),
}
_LEVEL_TO_FIX = {"bug": 2, "feature": 3}


def kind_in(labels: Collection[str]) -> Kind | None:
    """Also reads the common spellings `type: bug` and `kind/feature`."""
    words = {re.sub(r"^(?:type|kind)\W+", "", label.lower()) for label in labels}
    return next((kind for kind, usual in KINDS.items() if words & {kind, usual}), None)


def fixes(kind: Kind | None, level: int) -> bool:
    return kind in _LEVEL_TO_FIX and level >= _LEVEL_TO_FIX[kind]


def awaits_fix(labels: Collection[str], level: int) -> bool:
    settled = ATTEMPTED in labels or NEEDS_APPROVAL in labels
    return fixes(kind_in(labels), level) and (APPROVED in labels or not settled)


def is_waiting(labels: Collection[str], level: int) -> bool:
    return TRIAGED not in labels or awaits_fix(labels, level)


class Labels:
    """A repository's labels. One that is missing is created when it is needed."""

    def __init__(self, api: Api) -> None:
        self._api = api

    @cached_property
    def _existing(self) -> set[str]:
        return {label["name"].lower() for label in self._api.pages("/labels")}

    def name_for(self, kind: Kind) -> str:
        theirs = sorted(name for name in self._existing if kind_in([name]) == kind)
        return theirs[0] if theirs and KINDS[kind] not in theirs else KINDS[kind]

    def create(self, name: str) -> None:
        if name not in self._existing:
            color, description = _LOOKS[name]
            try:
                self._api.write("POST", "/labels", {"name": name, "color": color, "description": description})
            except GithubError as error:
                if "already_exists" not in str(error):
                    raise
            self._existing.add(name)

    def add(self, number: int, *names: str) -> None:
        for name in names:
            self.create(name)
        self._api.write("POST", f"/issues/{number}/labels", {"labels": names})

    def remove(self, number: int, name: str) -> None:
        self._api.delete(f"/issues/{number}/labels/{quote(name)}")
