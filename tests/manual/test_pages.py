"""The manual says what the product does."""

import re
from typing import get_args

import pytest

from runtime import catalogue, config, layout
from tests.support import REPOSITORY

PAGES = [REPOSITORY / "README.md", REPOSITORY / "CHANGELOG.md", *sorted(REPOSITORY.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def keys_of(kind):
    for name, member in kind.__annotations__.items():
        yield name
        for inner in (member, *get_args(member)):
            if hasattr(inner, "_fields"):
                yield from keys_of(inner)


@each_page
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", PAGES[0].read_text()))
    assert listed == {page.name for page in PAGES[2:]}


def test_every_config_example_is_valid(project):
    pages = (page for page in PAGES if page.name != "interview.md")  # its examples are answers
    examples = [text for page in pages for text in re.findall(r"(?ms)^```toml\n(.*?)^```", page.read_text())]
    assert len(examples) > 10
    for example in examples:
        assert config.load(project.write({layout.CONFIG: example}).root)[1] == (), example


def test_every_config_key_is_documented():
    manual = "\n".join(page.read_text() for page in PAGES)
    missing = {
        key for key in keys_of(config.Config) if not re.search(rf"(?m)[`.\[]{key}[`.\]]|^{key} =", manual)
    }
    assert missing == set()


def test_the_table_of_hooks_is_complete():
    listed = re.findall(r"(?m)^\| `([a-z_]+)` \|", (REPOSITORY / "docs/hooks.md").read_text())
    assert set(listed) == catalogue.hook_names()
