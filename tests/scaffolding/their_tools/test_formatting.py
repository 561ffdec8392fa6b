import pytest

from scaffolder.formatting import is_only_reformatted


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("a.py", 'f("a", 1)  # why\n', "f(\n    'a',\n    1,\n)  # why\n", True),
        ("a.py", "f(1)\n", "f(1)  # ours\n", False),
        ("a.py", "if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n", False),
        ("a.py", "f(1)\n", "f(1\n", False),
        ("a.md", "One two.\n\n|a|\n|---|\n", "One\ntwo.\n\n| a |\n| ------ |\n", True),
        ("a.md", "- One\n  - Two\n", "*   One\n    + Two\n", True),
        ("a.md", "One two.\n", "One, two.\n", False),
        ("a.md", "`./gradlew:app`\n", "`./gradlew :app`\n", False),
        (
            "A.java",
            "import b;\nimport a;\n/** X y. */ class A {}",
            "import a;\nimport b;\n/**\n * X y.\n */\nclass A {\n}",
            True,
        ),
        ("A.java", "class A { int b; }", "class A { /* ours */ int b; }", False),
        ("A.java", 'class A { String b = "a b"; }', 'class A { String b = "a  b"; }', False),
        ("A.java", "int a = b\n  * c;", "int a = b\n  c;", False),
        ("harness", "f() {\n    a\n}\n", "f() {\n\ta\n}\n", True),
        ("harness", "a\nb\n", "a b\n", False),
        ("a.yml", "a:\n  b: c\n", "a:\nb: c\n", False),
    ],
)
def test_only_layout_counts_as_formatting(name, old, new, expected):
    assert is_only_reformatted(name, old.encode(), new.encode()) == expected
