import pytest

from runtime.checking.project import ProjectCheck
from runtime.index.lombok_configs import LombokConfigs
from runtime.source import parse
from runtime.source.facts import LombokDefaults
from runtime.workspace import Workspace

FLUENT = "lombok.accessors.fluent = true\n"
PREFIX = "lombok.accessors.prefix"


@pytest.mark.parametrize(
    ("outer", "inner", "expected"),
    [
        (FLUENT, "", LombokDefaults(fluent=True)),
        (FLUENT, "lombok.accessors.fluent=false", LombokDefaults()),
        (FLUENT, "clear lombok.accessors.fluent", LombokDefaults()),
        (FLUENT, "config.stopBubbling = true", LombokDefaults()),
        ("", f"# {FLUENT}nonsense\nimport lombok.config\nimport missing.config", LombokDefaults()),
        ("", "\ufefflombok.fieldDefaults.defaultFinal\t= TRUE \r\n", LombokDefaults(final=True)),
        ("", "import ../team.config", LombokDefaults(private=True)),
        (
            f"{PREFIX} += m\n{PREFIX} += f",
            f"{PREFIX} -= m\n{PREFIX} += _",
            LombokDefaults(prefixes=("f", "_")),
        ),
    ],
)
def test_the_nearest_file_wins(tmp_path, outer, inner, expected):
    (tmp_path / "app").mkdir()
    (tmp_path / "lombok.config").write_bytes(outer.encode())
    (tmp_path / "team.config").write_text("lombok.fieldDefaults.defaultPrivate = true")
    (tmp_path / "app/lombok.config").write_bytes(inner.encode())
    assert LombokConfigs(str(tmp_path / "app")).of("src/A.java") == expected


@pytest.mark.parametrize(
    ("defaults", "code", "expected"),
    [
        (LombokDefaults(fluent=True), "@Setter class A { int age; }", "package age age"),
        (
            LombokDefaults(fluent=True),
            "@Setter @Accessors(fluent = false) class A { int a; }",
            "package a setA",
        ),
        (
            LombokDefaults(prefixes=("m",)),
            "@Setter class A { int mAge, mass; }",
            "package mAge package mass setAge",
        ),
        (
            LombokDefaults(final=True),
            "@Setter class A { int a; @NonFinal int b; }",
            "package final a package b setB",
        ),
        (LombokDefaults(final=True), "@FieldDefaults(level = PRIVATE) class A { int a; }", "private final a"),
        (LombokDefaults(final=True), "@FieldDefaults(makeFinal = false) class A { int a; }", "package a"),
        (LombokDefaults(private=True), "class A { int a; static int b; }", "private a package b"),
    ],
)
def test_defaults_change_the_members(defaults, code, expected):
    (type_,) = parse("A.java", f"import lombok.*; import lombok.experimental.*; {code}", defaults).types
    fields = [f"{each.visibility}{' final' * each.final} {each.name}" for each in type_.fields]
    assert " ".join([*fields, *(each.name for each in type_.methods)]) == expected


def test_a_change_to_the_file_is_never_answered_from_a_cache(shop):
    def edit():
        return shop.edit("order.domain.Order", "int total;", marker="@lombok.Data")

    shop.env |= {"HARNESS_WORKER": "1", "HARNESS_WORKER_IDLE": "2"}
    shop.write({"lombok.config": FLUENT})
    assert edit().silent
    assert shop.findings() == []

    shop.write({"lombok.config": ""})
    assert shop.findings() == [("domain-setter", "Order.java")]
    assert "[domain-setter]" in edit().block
    check = ProjectCheck(Workspace.open(shop.root, shop.env))
    assert [each.subject for each in check.broken_by({"lombok.config": FLUENT})] == ["setTotal"]


def test_what_an_edit_of_the_file_breaks_is_reported_by_stop_and_as_changed(shop):
    shop.write({"lombok.config": FLUENT}).edit("order.domain.Order", "int total;", marker="@lombok.Data")
    shop.commit().prompt()
    shop.write({"lombok.config": ""}).ran_a_command()
    assert "[domain-setter]" in shop.stop().block
    assert shop.findings("--changed") == [("domain-setter", "Order.java")]
