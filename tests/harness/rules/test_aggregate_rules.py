"""Rules about the shape of an aggregate."""

from tests.support.sources import table

CARD = "shop.customer.domain.Card"
CUSTOMER = "shop.customer.domain.Customer"

CASES = {
    "aggregate-id-reference": [
        (
            "nested type that is not written yet",
            "java",
            "@AggregateRoot class A { shop.customer.domain.Customer.Id buyer; }",
            "",
        ),
        (
            "held",
            "java",
            "import shop.customer.domain.*; @AggregateRoot class A { Customer[] a; "
            "Map<Id, ? extends List<Customer>> b; }",
            "a b",
        ),
        ("record", "java", "@AggregateRoot record A(shop.customer.domain.Customer a) {}", "a"),
        ("same package", "java", "@AggregateRoot class A { B b; A parent; } @AggregateRoot class B {}", "b"),
        (
            "internal entity",
            "java",
            "@AggregateRoot class A {} @AggregateInternal class L { A a; shop.customer.domain.Customer b; }",
            "b",
        ),
        (
            "by id",
            "java",
            "import shop.customer.domain.*; @AggregateRoot class A { "
            "List<Association<Customer, Id>> a; static Customer b; }",
            "",
        ),
        (
            "inferred",
            "kt",
            "import shop.customer.domain.*\n@AggregateRoot class A(c: Customer) { val a = c\n"
            " val b = mutableListOf<Customer>() }",
            "a b",
        ),
        (
            "typealias",
            "kt",
            "typealias All = List<shop.customer.domain.Customer>\n@AggregateRoot class A(val a: All?)",
            "a",
        ),
        (
            "no field",
            "kt",
            "import shop.customer.domain.*\n@AggregateRoot class A(c: Customer) { "
            "val b: Customer get() = load() }",
            "",
        ),
    ],
    "aggregate-size": [
        ("thirteen", "java", "@AggregateRoot class A { int a, b, c, d, e, f, g, h, i, j, k, l, m; }", "-"),
        (
            "twelve",
            "java",
            "@AggregateRoot class A { int a, b, c, d, e, f, g, h, i, j, k, l; static int m; }",
            "",
        ),
        (
            "thirteen",
            "kt",
            "@AggregateRoot class A { " + "".join(f"val {name} = 1; " for name in "abcdefghijklm") + "}",
            "-",
        ),
        (
            "computed",
            "kt",
            "@AggregateRoot class A { "
            + "".join(f"val {name} get() = 1\n" for name in "abcdefghijklm")
            + "}",
            "",
        ),
    ],
    "aggregate-factory": [
        (
            "private companion",
            "kt",
            "@AggregateRoot class A {\n private companion object {\n fun of() = A()\n }\n}",
            "-",
        ),
        (
            "not public",
            "java",
            "@AggregateRoot class A { static A of() { return null; } public static List<A> all() { "
            "return null; } }",
            "-",
        ),
        (
            "wrapped",
            "java",
            "@AggregateRoot class A { public static Either<Failure, A> of() { return null; } }",
            "",
        ),
        ("lombok", "java", '@AggregateRoot @lombok.Value(staticConstructor = "of") class A {}', ""),
        (
            "factory below",
            "java",
            "@AggregateRoot class A {}\npackage shop.order.domain.make; class AFactory {}",
            "",
        ),
        (
            "factory outside",
            "java",
            "@AggregateRoot class A {}\npackage shop.order.application; class AFactory {}",
            "-",
        ),
        ("abstract", "java", "@AggregateRoot abstract class A {}", ""),
        ("one line", "kt", "@AggregateRoot class A { companion object { fun of() = A() } }", ""),
        (
            "configured",
            "kt",
            "@AggregateRoot class A { companion object Factory { fun of() = A(f(g(1))).apply { open() } } }",
            "",
        ),
        (
            "by another factory",
            "kt",
            "@AggregateRoot class A { companion object { fun of() = make(1)\n"
            " private fun make(a: Int): A = A() } }",
            "",
        ),
        (
            "other function",
            "kt",
            "@AggregateRoot class A { companion object { fun limit() = 3\n private fun of() = A() } }",
            "-",
        ),
        ("sealed", "kt", "@AggregateRoot sealed class A", ""),
    ],
    "anemic-model": [
        (
            "getter with parentheses",
            "java",
            "@AggregateRoot class A { int a; int getA() { return (a); } }",
            "-",
        ),
        (
            "accessors",
            "java",
            "@AggregateRoot class A { int a; int a() { return this.a; } A a(int b) { a = b; return this; } }",
            "-",
        ),
        (
            "private and static",
            "java",
            "@AggregateRoot class A { int a; private void f() { a++; } static int g() { return 1; } }",
            "-",
        ),
        (
            "constant assigned",
            "java",
            "@AggregateRoot class A { boolean paid; void pay() { paid = true; } }",
            "",
        ),
        (
            "inherited",
            "java",
            "@AggregateRoot class A extends B { int a; } class B { int f() { return 1 + 1; } }",
            "",
        ),
        (
            "default method",
            "java",
            "@AggregateRoot class A implements B { int a; } interface B { default int f() { return 1; } }",
            "",
        ),
        ("no fields", "java", "@AggregateRoot class A { static int a; }", ""),
        (
            "data",
            "kt",
            '@AggregateRoot data class A(var a: Int) { fun a() = a\n override fun toString() = "A" }',
            "-",
        ),
        ("computed property", "kt", "@AggregateRoot class A(val a: Int) { val isBig get() = a > 9 }", ""),
    ],
    "exposed-collection": [
        (
            "singular",
            "java",
            "import lombok.*; @AggregateRoot @Builder @Value class A { @Singular java.util.List<B> a; }",
            "",
        ),
        (
            "in a branch",
            "java",
            "import java.util.*; @AggregateRoot class A { List<B> a; public List<B> a() { "
            "return a == null ? List.of() : a; } }",
            "a",
        ),
        (
            "after a check",
            "java",
            "import java.util.*; @AggregateRoot class A { Set<B> a; public Set<B> a() { check(); "
            "return this.a; } }",
            "a",
        ),
        ("record", "java", "import java.util.*; @AggregateRoot record A(List<B> a) {}", "a"),
        (
            "record that copies",
            "java",
            "import java.util.*; @AggregateRoot record A(List<B> a) { A { a = List.copyOf(a); } }",
            "",
        ),
        (
            "always a copy",
            "java",
            "import java.util.*; @AggregateRoot @lombok.Getter class A { List<B> a = List.of();\n"
            "void f(List<B> b) { a = b == null ? Collections.emptyList() : b.stream().toList(); } }",
            "",
        ),
        (
            "not always a copy",
            "java",
            "import java.util.*; @AggregateRoot @lombok.Getter class A { List<B> a = List.of();\n"
            "void f(List<B> b) { a = new ArrayList<>(List.copyOf(b)); } }",
            "a",
        ),
        (
            "lombok constructor",
            "java",
            "import java.util.*; @AggregateRoot @lombok.Value class A { List<B> a; }",
            "a",
        ),
        (
            "local of that name",
            "java",
            "import java.util.*; @AggregateRoot class A { List<B> a; public List<B> a() { "
            "var a = f(); return a; } }",
            "",
        ),
        (
            "from a lambda",
            "java",
            "import java.util.*; @AggregateRoot class A { List<B> a; public int f() { "
            "return g(() -> { return a; }); } }",
            "",
        ),
        (
            "not public",
            "java",
            "import java.util.*; @AggregateRoot class A { List<B> a; List<B> a() { return a; } }",
            "",
        ),
        (
            "persistent list",
            "java",
            "import io.vavr.collection.List; @AggregateRoot @lombok.Getter class A { List<B> a; }",
            "",
        ),
        ("inferred", "kt", "@AggregateRoot class A { val a = mutableListOf<B>() }", "a"),
        ("function", "kt", "@AggregateRoot class A(private val a: MutableSet<B>) { fun all() = a }", "a"),
        (
            "read-only",
            "kt",
            "import java.util.*\n@AggregateRoot class A(val a: List<B>) { "
            "private val b = ArrayList<B>()\n fun b(): List<B> { return b } }",
            "",
        ),
    ],
    "typed-id": [
        (
            "raw",
            "java",
            "@AggregateRoot class Order { int aId; java.util.UUID bId; Long orderId; long[] cId; "
            "boolean paid; }",
            "aId bId",
        ),
        (
            "key on the getter",
            "java",
            "@AggregateRoot class A { long keyId; @jakarta.persistence.Id long key() { return keyId; } }",
            "",
        ),
        ("own type of that name", "java", "@AggregateRoot class A { UUID bId; } class UUID {}", ""),
        ("typealias", "kt", "typealias Key = Long\n@AggregateInternal class L(val bId: Key?)", "bId"),
        (
            "key and value class",
            "kt",
            "import jakarta.persistence.Id\n@AggregateRoot class A(@Id val keyId: Long, val bId: BId)",
            "",
        ),
    ],
    "entity-marked": [
        (
            "jMolecules",
            "java",
            "@jakarta.persistence.Entity @org.jmolecules.ddd.annotation.Entity class A {}",
            "",
        ),
        (
            "subclass",
            "java",
            "import jakarta.persistence.*; @Entity @AggregateRoot class A {} @Entity class B extends A {}",
            "-",
        ),
        ("unmarked", "kt", 'import javax.persistence.*\n@Entity\n@Table(name = "a")\nclass A', "-"),
        ("room", "kt", "import androidx.room.Entity\n@Entity class A", ""),
    ],
    "optimistic-lock": [
        (
            "getter",
            "java",
            "import javax.persistence.*; @Entity @AggregateRoot class A { @Version long version() { "
            "return 1; } }",
            "",
        ),
        (
            "library base",
            "java",
            "import javax.persistence.*; @Entity @AggregateRoot class A extends lib.Base {}",
            "",
        ),
        (
            "known base",
            "java",
            "import org.springframework.data.domain.*;\n"
            "@javax.persistence.Entity @AggregateRoot class A extends AbstractAggregateRoot<A> {}",
            "-",
        ),
        (
            "inherited",
            "kt",
            "import javax.persistence.*\n@Entity @AggregateRoot class A : B()\n"
            "abstract class B(@Version val v: Long = 0)",
            "",
        ),
        (
            "interface only",
            "kt",
            "import javax.persistence.*\n@Entity @AggregateRoot class A : java.io.Serializable",
            "-",
        ),
    ],
    "repository-per-aggregate": [
        (
            "by name",
            "java",
            "import shop.customer.domain.Card; interface CardRepository { Card find(); }",
            CARD,
        ),
        (
            "under another name",
            "java",
            "import org.springframework.data.repository.*;\n"
            "interface Cards extends CrudRepository<shop.customer.domain.Card, Long> {}",
            CARD,
        ),
        (
            "two packages",
            "java",
            "interface VipRepository extends Base<shop.customer.domain.Customer> {}\n"
            "package shop.customer.domain; interface CustomerRepository {}",
            f"{CUSTOMER} {CUSTOMER}",
        ),
        (
            "read side",
            "java",
            "package shop.customer.domain; interface CustomerRepository {} "
            "interface CustomerQueryRepository extends B<Customer> {}",
            "",
        ),
        (
            "infrastructure",
            "java",
            "package shop.customer.domain; interface CustomerRepository {}\npackage shop.infra; "
            "interface JpaRepository extends B<shop.customer.domain.Customer> {}",
            "",
        ),
        (
            "type variable",
            "java",
            "package shop.customer.domain; interface BaseRepository<Card> extends B<Card> {}",
            "",
        ),
        ("internal", "kt", "interface WalletRepository : Base<shop.customer.domain.Card, Long>", CARD),
        (
            "extends the other",
            "kt",
            "package shop.customer.domain\ninterface CustomerRepository\n"
            "interface VipRepository : CustomerRepository, B<Customer>",
            "",
        ),
    ],
}


@table(CASES)
def test_reports_exactly(subjects, rule, suffix, code, expected):
    assert subjects(rule, suffix, code) == expected
