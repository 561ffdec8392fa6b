"""Rules about setters and state that can change."""

from tests.support.sources import table

CASES = {
    "domain-setter": [
        ("lombok skips a dollar", "java", "@lombok.Data class A { int $a; }", ""),
        (
            "lombok style of the type around",
            "java",
            "@lombok.experimental.Accessors(fluent = true) class A { @lombok.Data static class B { "
            "int c; } }",
            "",
        ),
        (
            "lombok prefix",
            "java",
            '@lombok.Data @lombok.experimental.Accessors(prefix = "m") class A { int mAge; int mass; }',
            "setAge",
        ),
        ("anonymous class", "java", "class A { Object a = new B() { public void setC(int c) {} }; }", ""),
        ("fluent", "java", "class A { public A setName(String name) { return this; } }", "setName"),
        (
            "not setters",
            "java",
            "class A { public static void setA(int a) {} public void setB(int a, int b) {} "
            "public void setup(int a) {} }",
            "",
        ),
        ("interface", "java", "interface A { void setName(String name); }", ""),
        (
            "lombok",
            "java",
            "import lombok.*; @Setter class A { String name; boolean isOpen; final int a = 1; "
            "static int b; }",
            "setName setOpen",
        ),
        (
            "lombok levels",
            "java",
            "import lombok.*; @Data class A { @Setter(AccessLevel.NONE) int a; int b; }",
            "setB",
        ),
        (
            "lombok type level",
            "java",
            "import lombok.*; @Data @Setter(value = AccessLevel.PRIVATE) class A { int a; }",
            "",
        ),
        ("lombok yields", "java", "@lombok.Setter class A { int a; private void setA(int a) {} }", ""),
        (
            "lombok fluent",
            "java",
            "@lombok.Data @lombok.experimental.Accessors(fluent = true) class A { int settings; }",
            "",
        ),
        (
            "lombok prefix",
            "java",
            '@lombok.Data @lombok.experimental.Accessors(prefix = "m") class A { int mName; }',
            "setName",
        ),
        ("not lombok's", "java", "import shop.own.Data; @Data class A { int a; }", ""),
        (
            "own Data beside a wildcard",
            "java",
            "import lombok.*; import shop.own.Data; @Data class A { int a; }",
            "",
        ),
        ("vars", "kt", "class A(var name: String, val id: Int) { var isOpen = true }", "setName setOpen"),
        ("object", "kt", "object A { var count = 0 }", "setCount"),
        ("custom setter", "kt", "class A {\n var age = 0\n  set(value) { field = value }\n}", "setAge"),
        (
            "hidden",
            "kt",
            "class A(private var a: Int, internal var b: Int) {\n var c = 0\n  // only here\n"
            "  protected set\n}",
            "",
        ),
        ("one line", "kt", "class A { var a = 0; private set }", ""),
        (
            "static and local",
            "kt",
            "var a = 0\nclass A { companion object { var b = 0 }\n fun f() { var c = 0 } }",
            "",
        ),
        (
            "after one-line bodies",
            "kt",
            "class A { class B { val b = 1 } }\nclass D {fun d() = 1}\nclass C(var c: Int)",
            "setC",
        ),
        ("object expression", "kt", "class A {\n val b = object : B {\n  override var c = 0\n }\n}", ""),
    ],
    "value-object-immutable": [
        (
            "setter alone",
            "java",
            "@ValueObject class A { final int[] a = {}; public void setA(int b) {} }",
            "setA",
        ),
        (
            "lombok",
            "java",
            "import lombok.experimental.*; @ValueObject @lombok.Value class A { int a; @NonFinal int b; }",
            "b",
        ),
        (
            "embeddable",
            "java",
            "@ValueObject @javax.persistence.Embeddable class A { private int a = 1; A(int a) { "
            "this.a = a; } }",
            "",
        ),
        (
            "embeddable changed",
            "java",
            "@ValueObject @javax.persistence.Embeddable class A { private int a; void f() { a++; } }",
            "a",
        ),
        ("embeddable open", "java", "@ValueObject @javax.persistence.Embeddable class A { int a; }", "a"),
        (
            "embeddable with lombok",
            "java",
            "@ValueObject @javax.persistence.Embeddable @lombok.Data class A { private int a; }",
            "a",
        ),
        (
            "local of that name",
            "java",
            "@ValueObject @javax.persistence.Embeddable class A { private int a; void f(int a) { a = 1; } }",
            "",
        ),
        (
            "builder's own field",
            "java",
            "@ValueObject @javax.persistence.Embeddable class A { private int a;\nstatic class B { "
            "int a; void a(int b) { this.a = b; } } }",
            "",
        ),
        ("not inherited", "java", "@ValueObject class A {} class B extends A { int b; }", ""),
        ("own interface", "java", "class A implements ValueObject { int a; } interface ValueObject {}", ""),
        ("value class", "kt", "@ValueObject @JvmInline value class A(val a: Int)", ""),
        ("private var", "kt", "@ValueObject class A(private var a: Int)", "a"),
        (
            "embeddable",
            "kt",
            "@ValueObject @jakarta.persistence.Embeddable class A(a: Int) {\n var a = a\n  protected set\n}",
            "",
        ),
        (
            "embeddable changed",
            "kt",
            "@ValueObject @jakarta.persistence.Embeddable class A(private var a: Int) { fun f() { a += 1 } }",
            "a",
        ),
        ("marker alias", "kt", "import shop.ValueObject as Value\n@Value class A(var a: Int)", "a"),
    ],
    "event-immutable": [
        (
            "through an interface",
            "java",
            "interface E extends org.jmolecules.event.types.DomainEvent {} class A implements E { int a; }",
            "a",
        ),
        (
            "field defaults",
            "java",
            "@DomainEvent @lombok.experimental.FieldDefaults(makeFinal = true) class A { int a; }",
            "",
        ),
        ("lateinit", "kt", "@DomainEvent class A { lateinit var a: String }", "a"),
        ("computed", "kt", "@DomainEvent class A(val a: Int) { val b get() = a\n val c by lazy { a } }", ""),
    ],
    "command-immutable": [
        (
            "nested",
            "java",
            "package shop.application; interface UseCase { class PayCommand { int a; } }",
            "a",
        ),
        ("elsewhere", "java", "package shop.web; class PayCommand { int a; }", ""),
        ("var", "kt", "package shop.application\ndata class PayCommand(var a: Int)", "a"),
        ("handler", "kt", "package shop.application\nclass PayCommandHandler(var a: Int)", ""),
    ],
    "domain-service-stateless": [
        (
            "static",
            "java",
            "class TaxDomainService { static int calls; static final int RATE = 19; }",
            "calls",
        ),
        ("jMolecules", "java", "@org.jmolecules.ddd.annotation.Service class A { int a; }", "a"),
        ("interface", "java", "interface TaxDomainService { int RATE = 19; }", ""),
        (
            "companion",
            "kt",
            "@DomainService class A(val rate: Int) { companion object { var calls = 0 } }",
            "calls",
        ),
        ("constants", "kt", "@DomainService object A { const val RATE = 19 }", ""),
    ],
}


@table(CASES)
def test_reports_exactly(subjects, rule, suffix, code, expected):
    assert subjects(rule, suffix, code) == expected
