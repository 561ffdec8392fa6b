import random

import pytest

from runtime.errors import HarnessError
from scaffolder.merge.block import Block

MARKDOWN = Block("<!-- %s -->", "\n\n")
PATTERNS = Block("# %s", "\n", union=True)
LINES = "one\ntwo\nthree\nfour\nfive"


@pytest.mark.parametrize("kind", [MARKDOWN, PATTERNS])
@pytest.mark.parametrize("text", ["", "\ufeff", "a", "a\n", "a\n\n", "\ufeffa\r\nb", "a\r\n", "caf\udce9\n"])
def test_merging_keeps_their_bytes_and_is_idempotent_and_reversible(kind, text):
    merged = kind.merge(text, None, [LINES])
    assert merged.text.startswith(text)
    assert ("two\r\n" in merged.text) == ("\r\n" in text)
    assert kind.merge(merged.text, merged.record, [LINES]).text == merged.text
    updated = kind.merge(merged.text, merged.record, ["other"])
    assert kind.undo(updated.text, updated.record) == text


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_their_edit_inside_the_block_stays_beside_ours(newline):
    first = MARKDOWN.merge(f"top{newline}", None, [LINES])
    edited = first.text.replace("one", "ONE") + "bottom"
    second = MARKDOWN.merge(edited, first.record, [LINES.replace("five", "FIVE")])
    assert (second.text, second.conflicts) == (edited.replace("five", "FIVE"), ())


def test_the_same_line_changed_twice_conflicts_in_prose_but_not_in_patterns():
    def clash(kind):
        first = kind.merge("", None, [LINES])
        return kind.merge(first.text.replace("two", "mine"), first.record, [LINES.replace("two", "new")])

    assert "<<<<<<< before updating\nmine\n=======\nnew\n>>>>>>> after updating" in clash(MARKDOWN).text
    assert clash(MARKDOWN).conflicts
    assert "one\nmine\nnew\nthree" in clash(PATTERNS).text
    assert not clash(PATTERNS).conflicts


def test_a_deleted_block_stays_deleted():
    assert MARKDOWN.merge("a\n", MARKDOWN.merge("a\n", None, [LINES]).record, ["new"]).text == "a\n"


def test_undoing_never_joins_two_of_their_lines():
    merged = PATTERNS.merge("build", None, [LINES])
    assert PATTERNS.undo(merged.text + "dist\n", merged.record).split() == ["build", "dist"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\n<!-- harness:begin -->\nb\n", "marker at line 2"),
        ("\n\n<!-- harness:begin -->\nb\n<!-- harness:end -->\n", "line 3 opens the block of another"),
        ("a\0b\0", "not UTF-8"),
    ],
)
def test_what_cannot_be_merged_is_refused_with_its_line(text, message):
    with pytest.raises(HarnessError, match=message):
        MARKDOWN.merge(text, None, [LINES])


@pytest.mark.parametrize("kind", [MARKDOWN, PATTERNS])
def test_no_line_of_theirs_is_lost_wherever_they_put_it(kind):
    rng = random.Random(1)
    for _ in range(60):
        newline = rng.choice(["\n", "\r\n"])
        pieces = rng.choices(["a", "", "\t b ", "caf\udce9", "한글", "{{ $(x) }}"], k=rng.randint(1, 5))
        text = rng.choice(["", "\ufeff"]) + newline.join(pieces) + rng.choice(["", newline])
        merged = kind.merge(text, None, ["one", "two"])
        assert kind.undo(merged.text, merged.record) == text
        lines = merged.text.splitlines(keepends=True)
        lines.insert(rng.randint(1, len(lines)), f"mine{newline}")
        updated = kind.merge("".join(lines), merged.record, ["one", "two", "three"])
        assert kind.merge(updated.text, updated.record, ["one", "two", "three"]).text == updated.text
        left = kind.undo(updated.text, updated.record).replace("\ufeff", "")
        assert {"mine", *filter(None, pieces)} <= set(left.splitlines())
        assert "two" not in left


def test_patterns_that_they_copied_from_another_file_with_our_markers_are_theirs():
    merged = PATTERNS.merge(PATTERNS.merge("dist/\n", None, ["copied"]).text, None, ["ours"])
    assert "ours" in merged.text.split()
    assert PATTERNS.undo(merged.text, merged.record).split() == ["dist/", "copied"]
