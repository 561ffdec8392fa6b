"""What the engine adds to a rule's violations: place, owner, severity, exceptions and config."""

import pytest

from runtime.checking import engine
from tests.support.sources import files_of, findings_in, project_of

NOW = "java.time.Instant.now()"
ALLOW = '@AllowViolation(rule = "domain-clock", reason = "audit")'


def found(suffix, code, config=""):
    return findings_in({f"stamps.{suffix}": f"package shop.domain;\n{code}"}, config)


def test_a_finding_gives_place_fact_reason_and_fix():
    (finding,) = found("java", f"class A {{\r\n\t/* 한 */ Object at = {NOW}; }}")
    assert finding[:7] == ("stamps.java", 3, 22, "domain-clock", "block", "shop.domain.A", NOW[:-2])
    assert finding.problem == "A reads the system clock (Instant.now)."
    assert finding.why.startswith("a rule that looks at the clock")
    assert "Clock" in finding.fix


def test_kotlin_lines_stay_true_when_one_line_bodies_are_parsed_again():
    (finding,) = found("kt", f"class A {{ class B {{val b = 1}} }}\n\nval at = {NOW}")
    assert (finding.line, finding.column) == (4, 10)


@pytest.mark.parametrize(
    ("suffix", "code", "owner"),
    [
        ("java", f"class A {{ class B {{ Object at = {NOW}; }} }}", "A.B"),
        ("java", f"class A {{ class B {{}} Object at = {NOW}; }}", "A"),
        ("java", f"class A {{ void f() {{ class L {{ class M {{ Object at = {NOW}; }} }} }} }}", "A"),
        ("java", f"enum A {{ B; record C() {{ static Object at = {NOW}; }} }}", "A.C"),
        ("java", "import feign.Client; class A {} class B {}", "A"),
        ("java", "import feign.Client; class A {} class B { Client client; }", "B"),
        ("kt", f"class A {{ companion object {{ val at = {NOW} }} }}", "A"),
        ("kt", f"class A\nfun f() {{\n class L(val at: Any = {NOW})\n}}", "StampsKt"),
        ("kt", f"class 주문(val 시각: Any = {NOW})", "주문"),
    ],
)
def test_owner(suffix, code, owner):
    assert [each.owner for each in found(suffix, code)] == [f"shop.domain.{owner}"]


def test_top_level_code_is_owned_under_its_jvm_name():
    (finding,) = findings_in({"a.kt": f'@file:JvmName("Stamps")\npackage shop.domain\nval at = {NOW}'})
    assert finding.owner == "shop.domain.Stamps"


@pytest.mark.parametrize(
    ("suffix", "code", "remaining"),
    [
        ("java", f"{ALLOW} class A {{ class B {{ Object at = {NOW}; }} }}", 0),
        ("java", f"class A {{ {ALLOW} Object a = {NOW}; Object b = {NOW}; }}", 1),
        ("java", f"class A {{ {ALLOW} A() {{ {NOW}; }} {ALLOW} void f() {{ {NOW}; }} }}", 0),
        ("java", f"@AllowViolation.List({{{ALLOW}}}) class A {{ Object at = {NOW}; }}", 0),
        ("java", f"{ALLOW.replace('audit', ' ')} class A {{ Object at = {NOW}; }}", 1),
        ("java", f"{ALLOW.replace('clock', 'random')} class A {{ Object at = {NOW}; }}", 1),
        ("java", f"/* {ALLOW} */ class A {{ Object at = {NOW}; }}", 1),
        ("java", f"import feign.Client; {ALLOW.replace('clock', 'infra-client')} class A {{}}", 0),
        (
            "java",
            f"class A {{ {ALLOW.replace('clock', 'infra-client')} feign.Client a; feign.Client b; }}",
            1,
        ),
        ("java", f"@lombok.Setter class A {{ {ALLOW.replace('clock', 'setter')} int a; int b; }}", 1),
        ("kt", f'class A {{\n @AllowViolation("domain-clock", "a, (b)")\n val at\n  get() = {NOW}\n}}', 0),
        ("kt", f"class A({ALLOW} val a: Any = {NOW}, val b: Any = {NOW})", 1),
        ("kt", f"{ALLOW}\nfun a() = {NOW}\nfun b() = {NOW}", 1),
        ("kt", f"class A {{\n {ALLOW}\n companion object {{\n val at = {NOW}\n }}\n}}", 0),
    ],
)
def test_an_exception_covers_its_declaration(suffix, code, remaining):
    assert len(found(suffix, code)) == remaining


@pytest.mark.parametrize(("config", "severities"), [("", ["warn"]), ("block", ["block"]), ("off", [])])
def test_severity(config, severities):
    toml = f'severity.event-past-tense = "{config}"' if config else ""
    assert [each.severity for each in found("java", "@DomainEvent record Pay() {}", toml)] == severities


def test_the_strict_profile(subjects):
    code = (
        "import javax.persistence.*; import lombok.*; import java.util.*;\n"
        "@Getter @Embeddable @ValueObject class A { private List<String> a; }"
    )
    strict = 'profile = "strict"'
    assert (
        subjects("domain-infra-client", "java", code, strict)
        == "lombok.Getter jakarta.persistence.Embeddable"
    )
    assert subjects("value-object-immutable", "java", code, strict) == "a"
    assert found("java", code) == []


@pytest.mark.parametrize(
    ("entry", "code", "expected"),
    [
        ("java.util.Date", "import java.util.*; class A { Date a; List<Dates> b; }", "java.util.Date"),
        ("javax.validation..", "class A { @jakarta.validation.Valid B b; }", "jakarta.validation.Valid"),
        ("..customer..", "class A { shop.customer.domain.Customer a; }", "shop.customer.domain.Customer"),
        ("javax..", "class A { javax.inject.Provider a; }", "jakarta.inject.Provider"),
        ("lib.Bad", "import lib.*; import other.*; class A { Bad a; Good b; }", "lib.Bad"),
        ("java.util", "class A { java.util.concurrent.Future a; }", ""),
    ],
)
def test_forbidden_dependencies(subjects, entry, code, expected):
    assert (
        subjects("forbidden-dependency", "java", code, f'layers.domain.forbidden = ["{entry}"]') == expected
    )


def test_marker_names_replace_the_defaults_but_not_jmolecules(subjects):
    code = """@Value class A { int a; } @ValueObject class B { int b; }
        @org.jmolecules.ddd.annotation.ValueObject class C { int c; }"""
    assert subjects("value-object-immutable", "java", code, 'markers.value_object = ["Value"]') == "a c"


def test_package_info_gives_the_subdomain():
    texts = {
        "mail/package-info.java": "@Subdomain(GENERIC) package mail; import shop.Subdomain;",
        "pricing/package-info.java": "/** Prices. */ @Subdomain(CORE)\npackage pricing;",
        **files_of(
            "package mail; public class Mailer {}\n"
            "package pricing; class A { mail.Mailer a; } @Subdomain(SUPPORTING) class B { mail.Mailer b; }",
            "java",
        ),
    }
    assert [(each.owner, each.subject) for each in findings_in(texts)] == [("pricing.A", "mail.Mailer")]


def test_of_one_name_in_two_modules_the_nearer_is_meant():
    user = "package shop.app; class User { shop.model.Line line; }"
    texts = {
        "a/src/Line.java": "package shop.model; @AggregateInternal public class Line {}",
        "b/src/Line.java": "package shop.model; public class Line {}",
        "a/src/User.java": user,
        "b/src/User.java": user,
    }
    assert [each.path for each in findings_in(texts)] == ["a/src/User.java"]


def test_a_type_under_the_base_package_is_the_projects_before_its_file_exists():
    code = "class A { shop.infra.Row row; }"
    assert [each.subject for each in found("java", code, 'project.base_package = "shop"')] == [
        "shop.infra.Row"
    ]
    assert found("java", code) == []


def test_cycles_in_broken_code_end():
    code = "typealias X = Y\ntypealias Y = X\n@ValueObject class A(var a: X) : B(), A.C\nclass B : A()"
    assert [each.rule for each in found("kt", code)] == ["domain-setter", "value-object-immutable"]


def test_a_file_is_modelled_by_the_domain_layer_or_a_marker():
    listing = "package a.domain; class A {}\npackage a; @ValueObject class B {}\npackage a; class C {}"
    project = project_of(files_of(f"{listing}\npackage a.web; class D {{}}", "java"))
    assert [engine.is_modelled(file, project) for file in project.sources.files] == [True, True, False, False]
