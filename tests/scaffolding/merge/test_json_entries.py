import json
import random

import pytest

from runtime.errors import HarnessError
from scaffolder.merge.entries import JsonEntries

COMMAND = 'sh "$CLAUDE_PROJECT_DIR/.claude/hooks/harness" hook Stop || exit 1'
THEIR_HOOK = {"type": "command", "command": ".claude/hooks/harness check"}


def hooks(matcher="Edit", extra=(), **tuning):
    ours = {"type": "command", "command": COMMAND, **tuning}
    return {"hooks": {"Stop": [{"matcher": matcher, "hooks": [ours, *extra]}]}}


def merge(text, record, ours):
    merged = JsonEntries().merge(text, record, [json.dumps(ours)])
    return merged._replace(record=json.loads(json.dumps(merged.record)))


OURS = {**hooks(), "permissions": {"deny": ["a", "b"]}, "env": {"X": "1"}}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\n",
        "{}",
        "{ }\n",
        "{\n}\n",
        '\ufeff{\r\n\t"z": 1.50,\r\n\t"env": {\r\n\t\t"\\u00e9": "é"\r\n\t}\r\n}',
        '{"permissions":{"deny":["b","x","x"]},"hooks":{}}',
        '{\n    "permissions" : { "deny" : [ ] } ,\n    "env": {"X": "theirs"}\n}\n\n',
        '{"a": 1, "a": 2, "hooks": {"Stop": [{"hooks": [{"command": "x"}]}]}}',
        '{\n  "permissions": {\n    "deny": [\n    ]\n  },\n  "note": "caf\udce9 ]}"\n}',
    ],
)
def test_merging_keeps_their_bytes_and_is_idempotent_and_reversible(text):
    merged = merge(text, None, OURS)
    value = json.loads(merged.text.removeprefix("\ufeff"))
    assert value["hooks"]["Stop"][-1] == OURS["hooks"]["Stop"][0]
    assert {"a", "b"} <= set(value["permissions"]["deny"])
    assert merge(merged.text, merged.record, OURS).text == merged.text
    assert JsonEntries().undo(merged.text, merged.record) == text


def test_new_entries_follow_the_style_of_the_file():
    text = '{\r\n\t"deny": ["x"],\r\n\t"z": 1\r\n}'
    expected = '{\r\n\t"deny": ["x", "y"],\r\n\t"z": 1,\r\n\t"env": {\r\n\t\t"X": "1"\r\n\t}\r\n}'
    assert merge(text, None, {"deny": ["y"], "env": {"X": "1"}}).text == expected


@pytest.mark.parametrize(
    ("before", "old", "edited", "new", "expected"),
    [
        pytest.param({}, {"l": ["a"]}, None, {"l": ["b"]}, {"l": ["b"]}, id="item replaced upstream"),
        pytest.param({"l": ["a"]}, {"l": ["a"]}, None, {}, {"l": ["a"]}, id="item they already had"),
        pytest.param({"k": 1}, {"k": 1}, None, {"k": 2}, {"k": 1}, id="value they already had"),
        pytest.param({}, {"k": 1}, None, {"k": 2}, {"k": 2}, id="value changed upstream"),
        pytest.param({}, {"k": 1}, {"k": 3}, {}, {"k": 3}, id="edited value removed upstream"),
        pytest.param({}, {"k": 1}, {}, {"k": 2}, {}, id="deleted value"),
        pytest.param({}, {"l": ["a"]}, {}, {"l": ["a", "b"]}, {"l": ["b"]}, id="addition to deleted list"),
        pytest.param({}, hooks(), {}, hooks("Bash"), {}, id="deleted hook"),
        pytest.param({}, hooks(), hooks(timeout=5), hooks("Bash"), hooks("Bash", timeout=5), id="tuned hook"),
        pytest.param({}, hooks(), hooks(timeout=5), {}, {}, id="tuned hook removed upstream"),
        pytest.param(
            {},
            hooks(),
            hooks(extra=[THEIR_HOOK]),
            {},
            {"hooks": {"Stop": [{"matcher": "Edit", "hooks": [THEIR_HOOK]}]}},
            id="their hook in our group",
        ),
        pytest.param(
            {"mcpServers": {"db": {"url": "u"}}},
            {"mcpServers": {"db": {"command": "c"}}},
            None,
            {"mcpServers": {"db": {"command": "d"}}},
            {"mcpServers": {"db": {"url": "u"}}},
            id="their server of the same name",
        ),
    ],
)
def test_three_way_update(before, old, edited, new, expected):
    first = merge(json.dumps(before), None, old)
    second = merge(first.text if edited is None else json.dumps(edited), first.record, new)
    assert (json.loads(second.text), second.conflicts) == (expected, ())


def test_a_value_that_both_changed_stays_theirs_and_is_reported():
    second = merge('{"k": 3}', merge("{}", None, {"k": 1}).record, {"k": 2})
    assert (second.text, second.conflicts) == ('{"k": 3}', ("/k keeps your value; the new one is 2",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n  // note\n  "a": 1\n}', "invalid JSON at line 2, column 3"),
        ("{\0}\0", "not UTF-8"),
        ("[]", "line 1 must open a JSON object"),
        ('{\n"hooks": {\n"Stop": {}}}', "'Stop' at line 3 must be a list"),
    ],
)
def test_what_cannot_be_merged_is_refused_with_its_line(text, message):
    with pytest.raises(HarnessError, match=message):
        merge(text, None, OURS)


def test_random_documents_keep_all_that_is_theirs_and_come_back_exactly():
    rng = random.Random(1)

    def document(depth=0):
        keys = rng.sample(["object", "other", "list", "scalar"][2 * (depth > 2) :], rng.randint(0, 2))
        makers = {"list": lambda: rng.sample("abcd", rng.randint(0, 3)), "scalar": lambda: rng.randint(0, 2)}
        return {key: makers.get(key, lambda: document(depth + 1))() for key in keys}

    def holds(whole, part):
        if isinstance(part, dict):
            return all(key in whole and holds(whole[key], value) for key, value in part.items())
        return whole[: len(part)] == part if isinstance(part, list) else whole == part

    for _ in range(500):
        theirs = document()
        text = json.dumps(theirs, indent=rng.choice([None, 2, "\t"])).replace(
            "\n", rng.choice(["\n", "\r\n"])
        )
        merged = merge(text, None, document())
        ours = document()
        merged = merge(merged.text, merged.record, ours)
        assert holds(json.loads(merged.text), theirs)
        assert merge(merged.text, merged.record, ours).text == merged.text
        assert JsonEntries().undo(merged.text, merged.record) == text


def test_a_deleted_file_does_not_come_back_in_part():
    record = merge("", None, {"root": False}).record
    assert merge("", record, {"root": False, "newer": 1}).text == ""
