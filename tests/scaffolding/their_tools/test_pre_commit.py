import re

import pytest
import yaml

from scaffolder import rendering
from scaffolder.merge.pre_commit import PreCommitExclude

OURS = rendering.fragments("pre-commit", {"tools": {"pre-commit"}})
REPOS = "repos:\n- repo: local\n  hooks:\n  - id: yamllint\n    exclude: ^own/\n"

CONFIGS = {
    "none": REPOS,
    "none, after a comment and a document start": f"# Hooks.\n---\n{REPOS}",
    "plain": f"exclude: ^old/  # frozen\n{REPOS}",
    "single quotes, last, no line end": f"{REPOS}exclude: '^old/'",
    "double quotes": f'exclude: "^old/\\\\w"\n{REPOS}',
    "verbose": f"exclude: |\n  (?x)^(\n    old/.*|  # frozen\n    other\n  )$\n\n{REPOS}",
    "folded": f"exclude: >-\n    (?x)\n    ^old/\n{REPOS}",
}


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize("name", CONFIGS)
def test_our_pattern_joins_theirs_and_is_undone(name, saved):
    text = saved(CONFIGS[name])
    merged = PreCommitExclude().merge(text, None, OURS)

    config = yaml.safe_load(merged.text)
    paths = [".claude/hooks/runtime/a.py", ".claude/hooks/custom/a.py", ".claude/harness.toml", "old/a.py"]
    excluded = [bool(re.search(config["exclude"], path)) for path in paths]
    assert excluded == [True, False, False, not name.startswith("none")]
    assert config["repos"] == yaml.safe_load(REPOS)["repos"]
    assert PreCommitExclude().merge(merged.text, merged.record, OURS) == merged
    assert PreCommitExclude().undo(merged.text, merged.record) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "repos: [\n",
        "{repos: []}\n",
        "exclude: [a]\n",
        "exclude:\n",
        "exclude: |\n  old\n",
        "# \udce9\na: b",
    ],
)
def test_a_config_that_cannot_be_extended_is_left_alone(text):
    assert PreCommitExclude().merge(text, None, OURS).text == text


def test_a_pattern_that_they_took_out_stays_out():
    record = PreCommitExclude().merge(REPOS, None, OURS).record
    assert PreCommitExclude().merge(REPOS, record, ["^new/"]).text == REPOS


def test_a_new_pattern_replaces_the_old():
    merged = PreCommitExclude().merge(REPOS, None, OURS)
    assert PreCommitExclude().merge(merged.text, merged.record, ["^new/"]).text == f"exclude: ^new/\n{REPOS}"


@pytest.mark.parametrize("edited", ["exclude: {}|^old/\n", "exclude: ^old/|{}\n"])
def test_what_they_added_to_our_line_survives_the_undo(edited):
    record = PreCommitExclude().merge(REPOS, None, OURS).record
    assert PreCommitExclude().undo(edited.format(*OURS) + REPOS, record) == f"exclude: ^old/\n{REPOS}"


def test_their_own_yamllint_comment_survives_the_undo():
    text = f"{REPOS}    # yamllint disable-line rule:line-length\n    args: []\nexclude: ^old/\n"
    merged = PreCommitExclude().merge(text, None, OURS)
    assert PreCommitExclude().undo(merged.text, merged.record) == text
