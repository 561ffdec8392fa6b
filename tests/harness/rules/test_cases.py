"""The labelled source tree, and what must not change its findings."""

import json
import random
import re

import pytest

from runtime.checking import engine
from runtime.files import read_text
from tests.support import CASES
from tests.support.sources import findings_in, project_of

EXPECTED = json.loads(read_text(CASES / "rules/expected.json"))
TEXTS = {name: read_text(CASES / "rules" / name) for name in EXPECTED if name.startswith("src/main/")}
CONFIG = 'project.base_package = "com.acme.shop"'
# Literals and comments, which must stay whole, or else a mark that white space may follow.
TOKEN = r'(?s)(""".*?"""|"(?:\\.|[^"\\])*"|//[^\n]*|/\*.*?\*/)|(?<!\.)[.(,{](?![.*])'


def entries(texts):
    return sorted((each.rule, each.owner, each.subject) for each in findings_in(texts, CONFIG))


def test_every_file_has_exactly_its_labels():
    found = {name: set() for name in TEXTS}
    for finding in findings_in(TEXTS, CONFIG):
        found[finding.path].add(finding.rule)
    assert found == {name: set(EXPECTED[name]) for name in TEXTS}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "fillers", [(" ", "\n", "\t", "\r\n  "), ("/* new Date() 한😀 */", " // @Service\n")]
)
def test_comments_and_white_space_change_nothing(seed, fillers):
    chance = random.Random(seed)

    def padded(token):
        return token[0] + (chance.choice(fillers) if not token[1] and chance.random() < 0.4 else "")

    assert entries({name: re.sub(TOKEN, padded, text) for name, text in TEXTS.items()}) == entries(TEXTS)


def as_wildcards(text):
    return re.sub(r"(?m)^(import (?:static )?[\w.]+\.)\w+(;?)$", r"\1*\2", text)


def as_qualified_names(text):
    for line, name, simple in re.findall(r"(?m)^(import ([a-z.]+\.([A-Z]\w+));?)$", text):
        text = re.sub(rf"(?<![\w.]){simple}\b", name, text.replace(f"{line}\n", ""))
    return text


@pytest.mark.parametrize("restyled", [as_wildcards, as_qualified_names])
def test_import_style_changes_nothing(restyled):
    texts = {name: restyled(text) for name, text in TEXTS.items()}
    assert sum(texts[name] != TEXTS[name] for name in TEXTS) > 80
    assert entries(texts) == entries(TEXTS)


@pytest.mark.parametrize("seed", range(10))
def test_damaged_source_is_checked_as_far_as_it_parses(seed):
    chance = random.Random(seed)

    def damaged(text):
        for _ in range(chance.randint(1, 4)):
            cut, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
            piece = chance.choice([*"{}()<>@\"'.,;:=`\\\0", "/*", "class ", text[other : other + 30], ""])
            text = chance.choice([text[:cut], *[text[:cut] + piece + text[cut + chance.randrange(9) :]] * 5])
        return text

    texts = {name: damaged(text) for name, text in TEXTS.items()}
    project = project_of(texts, CONFIG)
    found = [each for file in project.sources.files for each in engine.check(file, project)]
    assert found
    assert all(1 <= each.line <= texts[each.path].count("\n") + 1 and each.column >= 1 for each in found)
