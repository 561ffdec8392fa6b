import pytest

from scaffolder.fill import todos

WRAPPED = "TODO: describe how the service is deployed, which regions it runs in and how to\nroll it back."


@pytest.mark.parametrize(
    ("before", "item", "after"),
    [
        ("", "TODO", ""),
        ("\ufeff", "TODO: describe it", "  \r\nNext line"),
        ("- ", "TODO(ops): the hosts", ""),
        ("1. [ ] ", "TODO - the hosts", ""),
        ("> ", "**TODO:** the hosts", ""),
        ("* ", "_TODO_", ""),
        ("", "TODO describe the hosts", ""),
        ("- **Build:** ", "TODO", ""),
        ("- Log format: ", "TODO", ""),
        ("- 배포: ", "TODO (직접 입력)", ""),
        ("Build: ", "TODO", " <!-- ask ops -->"),
        ("| a | b |\n|---|---|\n| Build | ", "TODO: command", " | theirs |"),
        ("", "<!-- TODO: the hosts -->", ""),
        ("It runs on ", "[TODO: host (or hosts)]", " behind a proxy."),
        ("Port: ", "<TODO>", ""),
        ("It is a shop. ", "TODO: say for whom, e.g. Cafes.", " Never deploy on Fridays."),
        ("", "TODO: run `a. B` here", ""),
        ("- a\n    - ", "TODO: nested", ""),
        ("```\ncode\n```\n", "TODO: after the fence", ""),
        ("", WRAPPED, " Ask first."),
        ("", "TODO: the hosts", "\nnpm is required"),
    ],
)
def test_an_item_and_nothing_around_it_is_replaced(before, item, after):
    document = before + item + after
    (found,) = todos.find(document)
    assert todos.replaced(document, {found: "X"}) == before + "X" + after


@pytest.mark.parametrize(
    "document",
    [
        "Never leave a TODO in the code.",
        "TODO comments must name an issue.",
        "- TODOs: allowed",
        "Use TODO: for open work.",
        "Forbidden: TODO",
        "Words to avoid: TODO, FIXME",
        "- Format: TODO(name): reason",
        "Open work (TODO) goes in the tracker.",
        "Mark it `@harness-todo` or @harness-TODO: soon",
        "Write `TODO: reason`, or ``a ` TODO: b``.",
        "- Tasks: TODO.md",
        "- [TODO](docs/tasks.md)",
        "## TODO",
        "TODO\n====",
        "| Area | TODO |\n|---|---|",
        "```sh\nTODO: code\n```",
        "- a\n  ~~~\n  TODO: code\n  ```\n  TODO: more\n  ~~~",
        "````\n```\nTODO: code\n```\n````",
        "Code:\n\n    TODO: code",
        "<!--\nTODO: put aside\n-->",
        "<!-- Note: TODO -->",
        "todo: lower case",
    ],
)
def test_what_is_no_item(document):
    assert todos.find(document) == []


@pytest.mark.parametrize(
    ("document", "words", "expected"),
    [
        ("TODO\r\n", "- a\n- b", "- a\r\n- b\r\n"),
        ("- TODO\n", "a\n# b\n<!-- harness:end -->", "- a\n  \\# b\n  \\<!-- harness:end -->\n"),
        ("> TODO", "a\nb", "> a\n> b"),
        ("| a | TODO | TODO |", "`x | y`\nz", "| a | `x \\| y` z | `x \\| y` z |"),
        ("Build: TODO. Test: TODO", "see @.env", "Build: see \\@.env. Test: see \\@.env"),
    ],
)
def test_the_text_keeps_the_structure_around_it(document, words, expected):
    assert todos.replaced(document, dict.fromkeys(todos.find(document), words)) == expected


def test_our_own_item_goes_whole_and_their_next_line_stays():
    ours = "TODO: name the command that verifies a change. So commit\r\nand run `update -d verify='...'`."
    (item,) = todos.find(document := f"{ours}\r\nTheirs.\r\n")
    assert todos.replaced(document, {item: "make"}).endswith("```sh\r\nmake\r\n```\r\nTheirs.\r\n")
