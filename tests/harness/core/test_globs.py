import pytest

from runtime import globs


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("*.sql", "db/a.sql", True),
        ("/*.sql", "db/a.sql", False),
        ("db/", "app/db/a.sql", True),
        ("db/**/V?__*.sql", "db/V1__a.sql", True),
        ("db/**/V?__*.sql", "db/x/y/V12__a.sql", False),
        ("*Gen*Impl.java", "src/AGenImplGenImpl.java", True),
        ("*Gen*Impl.java", "Gen/Impl.java", False),
        ("[a].txt", "a.txt", False),
        pytest.param("*a" * 20 + "b", "a" * 80, False, id="many stars"),
    ],
)
def test_a_pattern_names_a_path(pattern, path, expected):
    assert globs.matches(path, [pattern]) is expected
