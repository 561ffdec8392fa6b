"""Rules that keep the framework, the clock and chance out of the domain."""

from tests.support.sources import table

SPRING = "org.springframework.beans.factory.annotation"
NOW = "java.time.Instant.now"
TODAY = "java.time.LocalDate.now"
DEFAULT = "kotlin.random.Random.Default"

CASES = {
    "domain-clock": [
        (
            "reference that is given a clock",
            "java",
            "import java.time.*; class A { Function<Clock, Instant> a = Instant::now; Object b = "
            "clock.map(Instant::now); }",
            "",
        ),
        (
            "reference that is given a zone",
            "java",
            "import java.time.*; class A { Function<ZoneId, LocalDate> a = LocalDate::now; }",
            TODAY,
        ),
        (
            "returned supplier",
            "java",
            "import java.util.Date; class A { Supplier<Date> a() { return Date::new; } }",
            "java.util.Date.new",
        ),
        (
            "zone at the top level",
            "kt",
            'import java.time.*\nval TOKYO = ZoneId.of("Asia/Tokyo")\nclass A { val a = '
            "LocalDate.now(TOKYO) }",
            TODAY,
        ),
        (
            "clock at the top level",
            "kt",
            "import java.time.*\nval FIXED: Clock = TODO()\nclass A { val a = LocalDate.now(FIXED) }",
            "",
        ),
        (
            "exception in an anonymous class",
            "java",
            'class A { Object a = new Object() { @AllowViolation(rule = "domain-clock", reason = '
            '"b") long c() { return System.nanoTime(); } }; }',
            "",
        ),
        (
            "clock named after a zone",
            "java",
            "import java.time.*; class A { Object a = Year.now(Clock.systemDefaultZone()); }",
            "java.time.Clock.systemDefaultZone",
        ),
        (
            "each call",
            "java",
            "import java.time.*; class A { Object a = Instant.now(), b = Instant\n.now( ); }",
            f"{NOW} {NOW}",
        ),
        ("static wildcard", "java", "import static java.time.Instant.*; class A { Object a = now(); }", NOW),
        (
            "zone",
            "java",
            'import java.time.*; class A { Object a = LocalDate.now(ZoneId.of("UTC")); }',
            TODAY,
        ),
        (
            "zone parameter",
            "java",
            "import java.time.*; class A { Object f(ZoneId where) { return LocalDate.now(where); } }",
            TODAY,
        ),
        (
            "zone constant",
            "java",
            "class A { Object a = java.time.LocalDate.now(shop.own.Times.SEOUL); }",
            TODAY,
        ),
        (
            "imported zone",
            "java",
            "import static java.time.ZoneOffset.UTC; class A { Object a = java.time.LocalDate.now(UTC); }",
            TODAY,
        ),
        (
            "system clock",
            "java",
            "import java.time.*; class A { Object a = Instant.now(Clock.systemUTC()); }",
            "java.time.Clock.systemUTC",
        ),
        (
            "anonymous class",
            "java",
            "class A { Object a = new Object() { long t = System.nanoTime(); }; }",
            "java.lang.System.nanoTime",
        ),
        ("date", "java", "class A { Object a = new java.util.Date(/* now */); }", "java.util.Date.new"),
        (
            "date supplier",
            "java",
            "import java.util.*; class A { Date a = Optional.of(b).orElseGet(Date::new); }",
            "java.util.Date.new",
        ),
        (
            "calendar",
            "java",
            "import java.util.*; class A { Object a = Calendar.getInstance(zone); }",
            "java.util.Calendar.getInstance",
        ),
        (
            "clock constant",
            "java",
            "class A { Object a = java.time.LocalDate.now(shop.own.Times.FIXED); }",
            "",
        ),
        (
            "clock in a zone",
            "java",
            "import java.time.*; class A { Object f(Clock c) { return LocalDate.now(c.withZone(z)); } }",
            "",
        ),
        (
            "date from millis",
            "java",
            "import java.util.*; class A { "
            "Object a = new Date(0), b = millis.map(Date::new), c = new Date[1]; }",
            "",
        ),
        (
            "variable named now",
            "java",
            "import static java.time.Instant.now; class A { Object f(Object now) { return now; } }",
            "",
        ),
        (
            "own method named now",
            "java",
            "import static java.time.Instant.*; class A { Object a = now(); Object now() { return a; } }",
            "",
        ),
        (
            "own type",
            "java",
            "class A { Object a = Instant.now(); } class Instant { static Instant now() { return null; } }",
            "",
        ),
        (
            "beside syntax the grammar lacks",
            "java",
            "class A extends B { A() { int x = 1; super(x); java.time.Instant.now(); } }",
            NOW,
        ),
        ("default argument", "kt", "import java.time.Instant\nclass A(val at: Instant = Instant.now())", NOW),
        ("reference", "kt", "import java.time.Instant\nval source = Instant::now", NOW),
        ("typealias", "kt", "typealias Moment = java.time.Instant\nval at = Moment.now()", NOW),
        ("imported function", "kt", "import java.time.Instant.now as current\nval at = current()", NOW),
        ("date", "kt", "import java.util.*\nval at = Date()", "java.util.Date.new"),
        (
            "kotlinx",
            "kt",
            "import kotlinx.datetime.*\nval at = Clock.System.now()",
            "kotlinx.datetime.Clock.System",
        ),
        (
            "kotlin.time",
            "kt",
            "import kotlin.time.Clock\nclass A(val clock: Clock = Clock.System)",
            "kotlin.time.Clock.System",
        ),
        (
            "zone property",
            "kt",
            'import java.time.*\nval kst = ZoneId.of("Asia/Seoul")\nval at = LocalDate.now(kst)',
            TODAY,
        ),
        (
            "clock passed in",
            "kt",
            "import kotlin.time.Clock\nclass A(val clock: Clock) { fun at() = clock.now() }",
            "",
        ),
        (
            "named in a string",
            "kt",
            'import java.time.Instant\nval text = "$Instant.now() Instant.now()"',
            "",
        ),
    ],
    "domain-random": [
        ("extension of it", "kt", "import kotlin.random.Random\nfun Random.nextPrice() = nextInt(9)", ""),
        ("on a type", "kt", "val chance = Math.random()", "java.lang.Math.random"),
        (
            "wrapped",
            "kt",
            "enum class A { B; companion object { fun random() = entries.random() } }",
            DEFAULT,
        ),
        (
            "unseeded",
            "java",
            "import java.util.*; class A { Random random = new Random(); }",
            "java.util.Random.new",
        ),
        (
            "secure",
            "java",
            "class A { Object random = new java.security.SecureRandom(); }",
            "java.security.SecureRandom.new",
        ),
        ("math", "java", "class A { double chance = Math.random() * Math.abs(1); }", "java.lang.Math.random"),
        (
            "reference",
            "java",
            "import java.util.UUID; class A { Supplier<UUID> ids = UUID::randomUUID; }",
            "java.util.UUID.randomUUID",
        ),
        (
            "static import",
            "java",
            "import static java.util.UUID.randomUUID; class A { Object id = randomUUID(); }",
            "java.util.UUID.randomUUID",
        ),
        ("seeded", "java", "import java.util.*; class A { Random random = new Random(42); }", ""),
        (
            "own type",
            "java",
            "import java.util.*; import shop.own.Random; class A { Random random = new Random(); }",
            "",
        ),
        ("as a value", "kt", "import kotlin.random.Random\nclass A(val random: Random = Random)", DEFAULT),
        ("qualified", "kt", "val roll = kotlin.random.Random.nextInt(6)", DEFAULT),
        (
            "imported member",
            "kt",
            "import kotlin.random.Random.Default.nextInt\nval roll = nextInt(6)",
            DEFAULT,
        ),
        (
            "extensions",
            "kt",
            "fun f(all: List<Int>) = (1..6).random() + all.shuffled().first()",
            f"{DEFAULT} {DEFAULT}",
        ),
        ("java's", "kt", "import java.util.*\nval random = Random()", "java.util.Random.new"),
        (
            "given a source",
            "kt",
            "import kotlin.random.Random\n"
            "fun f(all: List<Int>, r: Random) = all.random(r) + Random(1).nextInt()",
            "",
        ),
        (
            "own function",
            "kt",
            "interface Dice { fun random(): Int }\nfun roll(dice: Dice) = dice.random()",
            "",
        ),
        ("own type", "kt", "import shop.own.Random\nval roll = Random.nextInt()", ""),
    ],
    "domain-spring-stereotype": [
        (
            "anonymous class",
            "java",
            "class A { Object a = new Object() { @jakarta.transaction.Transactional void b() {} }; }",
            "b@Transactional",
        ),
        (
            "wildcard",
            "java",
            'import org.springframework.stereotype.*; @Component("a") class A {}',
            "@Component",
        ),
        (
            "javax",
            "java",
            "import javax.transaction.Transactional; class A { @Transactional void pay() {} }",
            "pay@Transactional",
        ),
        (
            "own annotation",
            "java",
            "import org.springframework.stereotype.*; import shop.own.Service; @Service class A {}",
            "",
        ),
        ("alias", "kt", "import org.springframework.stereotype.Service as Bean\n@Bean\nclass A", "@Service"),
        ("jMolecules", "kt", "import org.jmolecules.ddd.annotation.Service\n@Service\nclass A", ""),
    ],
    "domain-autowired": [
        (
            "lombok",
            "java",
            f"import {SPRING}.*;\n@lombok.AllArgsConstructor(onConstructor = @__(@Autowired)) class A {{}}",
            "constructor",
        ),
        ("field", "java", f"import {SPRING}.*; class A {{ @Autowired B b; }}", ""),
        (
            "secondary",
            "kt",
            f"import {SPRING}.*\nclass A {{\n @Autowired constructor(b: B)\n}}",
            "constructor",
        ),
        ("inject", "kt", "class A @jakarta.inject.Inject constructor(val b: B)", ""),
    ],
    "field-injection": [
        (
            "anonymous class",
            "java",
            "class A { Object a = new Object() { @jakarta.inject.Inject B b; }; }",
            "b",
        ),
        (
            "object expression",
            "kt",
            "val a = object : B {\n @jakarta.inject.Inject lateinit var c: C\n}",
            "c",
        ),
        ("each field", "java", "class A { @javax.inject.Inject B a, b; }", "a b"),
        ("setter", "java", "import javax.annotation.*; class A { @Resource void setB(B b) {} }", "setB"),
        (
            "lombok setter",
            "java",
            f"import {SPRING}.*; class A {{ @lombok.Setter(onMethod_ = @Autowired) B b; }}",
            "setB",
        ),
        ("record", "java", f'import {SPRING}.Value; record A(@Value("${{a}}") String a) {{}}', ""),
        (
            "bean method",
            "java",
            f'import {SPRING}.*; class A {{ B setB(@Value("${{a}}") String a) {{ return null; }} }}',
            "",
        ),
        ("lombok's Value", "java", "import lombok.Value; @Value class A { @Value static class B {} }", ""),
        (
            "targets",
            "kt",
            f'import {SPRING}.*\nclass A(@field:Value("a") val a: String) {{\n'
            " @set:Autowired lateinit var b: B\n}",
            "a b",
        ),
        (
            "on the setter",
            "kt",
            f"import {SPRING}.*\nclass A {{\n var b: B? = null\n  @Autowired set\n}}",
            "b",
        ),
        ("once", "kt", f"import {SPRING}.*\nclass A {{ @Autowired lateinit var b: B }}", "b"),
        (
            "constructor property",
            "kt",
            f'import {SPRING}.*\nclass A(@Value("a") val a: String, @Autowired private val b: B)',
            "",
        ),
    ],
}


@table(CASES)
def test_reports_exactly(subjects, rule, suffix, code, expected):
    assert subjects(rule, suffix, code) == expected
