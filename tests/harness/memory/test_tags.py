import json

SOURCES = {
    "src/환불 [1].java": (
        "\ufeff/* @harness-decision: [2025-01-02] Round half up */\r\n"
        "// @harness-inference: amounts are cents, as\r\n// the API says so.\r\n// unrelated\r\n"
    ),
    "old.py": b"# caf\xe9\nx = 1  # @codesyncer-decision: [2025-03-04] Soft delete\n# @codesyncer-todo ask\n",
    "page.html": "<!-- @harness-decision No frames -->\n",
    "README.md": 'Write `@harness-rule` or "@harness-todo", and import @harness-context/core.\n',
    "ignored/a.py": "# @harness-rule: not ours\n",
    "image.bin": b"\0@harness-rule: no\n",
    ".gitignore": "ignored/\n",
}


def test_tags_are_listed_filtered_and_logged(shop):
    assert shop.harness("tags").stdout == "No tags.\n"
    shop.write(SOURCES)
    assert shop.harness("tags").stdout.splitlines() == [
        "old.py:2: decision: [2025-03-04] Soft delete",
        "old.py:3: todo: ask",
        "page.html:1: decision: No frames",
        "src/환불 [1].java:1: decision: [2025-01-02] Round half up",
        "src/환불 [1].java:2: inference: amounts are cents, as the API says so.",
    ]
    listed = shop.harness("tags", ".", "--kind", "decision", "--format", "json", cwd=shop / "src").stdout
    assert [(tag["line"], tag["text"]) for tag in json.loads(listed)["tags"]] == [(1, "Round half up")]
    assert shop.harness("tags", "--log").stdout == (
        "# Decision log\n\n## 2025-03-04\n\n- Soft delete (`old.py:2`)\n\n"
        "## 2025-01-02\n\n- Round half up (`src/환불 [1].java:1`)\n\n"
        "## Undated\n\n- No frames (`page.html:1`)\n"
    )
    assert shop.harness("tags", "missing").returncode == 2
