"""What the index relies on, and input that is extreme."""

import pickle
import subprocess
import sys

import pytest

from runtime.source import parse
from tests.support import REPOSITORY
from tests.support.sources import findings_in

NOW = "java.time.Instant.now()"
DEEP = 2000


@pytest.mark.parametrize(
    ("path", "text", "declared"),
    [
        ("A.java", "/* package x; */ package a . b; class A { class B {} } record C() {}", "a.b.A a.b.C"),
        ("A.java", "\ufeffclass A {}", "A"),
        ("a/package-info.java", "@Deprecated package a;", "a.package-info"),
        ("module-info.java", "module a { requires b; }", ""),
        (
            "my-types.kt",
            "package a.`in`\nobject A\ntypealias B = A\nfun c() = 1",
            "a.in.A a.in.B a.in.My_typesKt",
        ),
        ("A.kt", "", ""),
    ],
)
def test_declared_names_survive_pickling(path, text, declared):
    file = parse(path, text)
    assert file.declared == declared.split()
    assert pickle.loads(pickle.dumps(file)) == file


@pytest.mark.parametrize(
    ("code", "generated"),
    [
        ('import javax.annotation.processing.*; @Generated("mapstruct") class A {}', True),
        ("class QOrder extends EntityPathBase<Order> {}", True),
        ("class Quote extends Base {}", False),
        ("import shop.coverage.Generated; @Generated class A {}", False),
        ("class A { @javax.annotation.Generated int a; }", False),
    ],
)
def test_generated_code(code, generated):
    assert parse("A.java", code).generated is generated


def test_an_exception_is_listed_once_with_its_reason():
    code = 'class A {\n @AllowViolation(reason = "for " + "JPA", rule = "domain-setter")\n var b = 1\n}'
    assert [each[:3] for each in parse("A.kt", code).allowances] == [("domain-setter", "for JPA", "A.b")]


@pytest.mark.parametrize("suffix", ["java", "kt"])
@pytest.mark.parametrize(
    "expression",
    [
        pytest.param(NOW + ".plus(A)" * DEEP, id="calls"),
        pytest.param(NOW + " + B.c" * DEEP, id="sum"),
        pytest.param("(" * DEEP + NOW + ")" * DEEP, id="parentheses"),
        pytest.param("f(" * DEEP + NOW + ")" * DEEP, id="arguments"),
        pytest.param("B" + ".C" * DEEP + f".f({NOW})", id="name"),
    ],
)
def test_long_and_deep_expressions(suffix, expression):
    member = "Object a" if suffix == "java" else "val a"
    found = findings_in({f"A.{suffix}": f"package a.domain;\nclass A {{\n{member} = {expression};\n}}"})
    assert [each.rule for each in found] == ["domain-clock"]


def test_deeply_nested_types_and_long_hierarchies():
    nested = "".join(f"class N{number} {{" for number in range(300)) + f"Object a = {NOW};" + "}" * 300
    chain = "".join(f"class C{number} extends C{number + 1} {{}}" for number in range(300))
    found = findings_in({"A.java": f"package a.domain; {nested} {chain}"})
    assert [each.owner.rpartition(".")[2] for each in found] == ["N299"]


def test_the_rules_load_without_the_parser():
    code = (
        "import sys, runtime.checking.engine; runtime.rulebook.rules(); print('ast_grep_py' in sys.modules)"
    )
    hooks = REPOSITORY / "template/.claude/hooks"
    done = subprocess.run([sys.executable, "-c", code], cwd=hooks, capture_output=True, text=True, check=True)
    assert done.stdout == "False\n"
