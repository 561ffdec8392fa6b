"""Our part of the `exclude` pattern of pre-commit, which has no ignore file."""

import re

import yaml

from runtime.files import newline_of
from scaffolder.merger import Merged, Record

_YAMLLINT = "# yamllint disable-line rule:line-length\n"
_ROOM = 70  # for a pattern, in a line that yamllint allows


class PreCommitExclude:
    """A config that it cannot extend with certainty is left as it is: the harness works without."""

    def merge(self, text: str, record: Record | None, fragments: list[str]) -> Merged:
        pattern = "|".join(fragments)
        if record and record["added"] and (record["pattern"] == pattern or record["pattern"] not in text):
            return Merged(text, record)
        text = self.undo(text, record) if record else text
        insertions = _insertions(text, pattern) if pattern and pattern not in text else []
        extended = text
        for at, added in reversed(insertions):
            extended = extended[:at] + added.replace("\n", newline_of(text)) + extended[at:]
        if not insertions or not _only_extends(text, extended, pattern):
            return Merged(text, {"pattern": pattern, "added": []})
        return Merged(extended, {"pattern": pattern, "added": [added for _, added in insertions]})

    def undo(self, text: str, record: Record) -> str:
        for added in record["added"]:
            # They may have the same comment above other lines.
            above = r"""(?=["']?exclude\b)""" if added == _YAMLLINT else ""
            text = re.sub(re.escape(added.replace("\n", newline_of(text))) + above, "", text, count=1)
        if record["added"]:
            # They have since joined a pattern of their own to the line that we added.
            text = text.replace(f"|{record['pattern']}", "", 1).replace(f"{record['pattern']}|", "", 1)
        return text


def _insertions(text: str, pattern: str) -> list[tuple[int, str]]:
    """What to add and where, in the order of the text."""
    try:
        top = yaml.compose(text, yaml.SafeLoader)
    except yaml.YAMLError:
        return []
    if not isinstance(top, yaml.MappingNode) or top.flow_style:
        return []
    key, value = next((pair for pair in top.value if pair[0].value == "exclude"), top.value[0])
    start, end = key.start_mark.index, value.end_mark.index
    is_long = key.value == "exclude" or len(pattern) > _ROOM
    longer_line = [(start, _YAMLLINT)] if is_long and "yamllint" in text else []
    if key.value != "exclude":
        # At the top, where they will see it before they write a second one, and where theirs would win.
        return [*longer_line, (start, f"exclude: {pattern}\n")]
    if not isinstance(value, yaml.ScalarNode) or not value.value:
        return []
    if value.style in ("|", ">"):
        body = text[:end].rstrip()
        last_line = body.rpartition("\n")[2]
        margin = last_line.removesuffix(last_line.lstrip())
        return [(len(body), f"\n{margin}|{pattern}")]
    return [*longer_line, (end - bool(value.style), f"|{pattern}")]


def _only_extends(text: str, extended: str, pattern: str) -> bool:
    try:
        before, after = yaml.safe_load(text), yaml.safe_load(extended)
        theirs, both = before.pop("exclude", None), after.pop("exclude")
        re.compile(both)
    except (yaml.YAMLError, re.error, AttributeError, KeyError, TypeError):
        return False
    if theirs is None:
        return bool(before == after and both == pattern)
    # A line break is part of the pattern, unless it is a verbose one.
    gap = r"\s*" if theirs.startswith("(?x)") else ""
    expected = re.escape(theirs.rstrip()) + gap + re.escape(f"|{pattern}") + gap
    return before == after and re.fullmatch(expected, both) is not None
