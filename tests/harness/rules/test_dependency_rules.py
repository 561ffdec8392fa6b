"""Rules about what a layer may use, and how names are resolved."""

from tests.support.sources import table

ROW = "shop.order.infra.Row"
CARD = "shop.customer.domain.Card"
MAILER = "shop.mail.domain.Mailer"

CASES = {
    "domain-depends-outward": [
        ("import", "java", "import shop.order.infra.Row; class A { Row row; Row other; }", ROW),
        ("unused import", "java", "import shop.order.infra.Row; class A {}", ROW),
        ("wildcard", "java", "import shop.order.infra.*; class A { java.util.List<Row> rows; }", ROW),
        ("unused wildcard", "java", "import shop.order.infra.*; class A {}", "shop.order.infra.*"),
        ("qualified call", "java", "class A { int max = shop.order. /* ! */ infra.Row.MAX; }", ROW),
        ("static import", "java", "import static shop.order.infra.Row.MAX; class A { int max = MAX; }", ROW),
        ("static wildcard", "java", "import static shop.order.infra.Row.*; class A { int max = MAX; }", ROW),
        ("nested import", "java", "import shop.order.infra.Row.Key; class A { Key key; }", ROW),
        (
            "class literal",
            "java",
            "class A { Object type = shop.order.web.View.class; }",
            "shop.order.web.View",
        ),
        (
            "record pattern",
            "java",
            "import shop.order.infra.*; class A { boolean f(Object o) { return o instanceof Row(int a); } }",
            ROW,
        ),
        (
            "application",
            "java",
            "class A extends shop.order.application.Checkout {}",
            "shop.order.application.Checkout",
        ),
        (
            "port",
            "java",
            "import shop.order.application.port.out.Payments; class A { Payments payments; }",
            "",
        ),
        (
            "library",
            "java",
            "import org.springframework.web.util.HtmlUtils; class A { HtmlUtils utils; }",
            "",
        ),
        ("text", "java", 'class A { String s = "shop.order.infra.Row"; /* shop.order.infra.Row */ }', ""),
        ("alias", "kt", "import shop.order.infra.Row as Line\nclass A(val line: Line)", ROW),
        ("template", "kt", 'class A { val text = "${shop.order.infra.Row.MAX}" }', ROW),
        (
            "top-level function",
            "kt",
            "import shop.order.infra.toRow\nval row = 1.toRow()\npackage shop.order.infra\n"
            "fun Int.toRow() = 1",
            "shop.order.infra.File1Kt",
        ),
        (
            "typealias elsewhere",
            "kt",
            "class A(val line: shop.Line)\npackage shop\ntypealias Line = shop.order.infra.Row",
            ROW,
        ),
        ("text", "kt", 'class A { val text = "shop.order.infra.Row $row" }', ""),
    ],
    "domain-infra-client": [
        (
            "two unknown wildcards",
            "java",
            "import okhttp3.*; import org.other.*; class A { OkHttpClient a; Request b; Thing c; }",
            "okhttp3.OkHttpClient okhttp3.Request",
        ),
        (
            "wildcards of one library",
            "java",
            "import software.amazon.awssdk.services.s3.*; import "
            "software.amazon.awssdk.services.s3.model.*; class A { S3Client a; PutObjectRequest b; }",
            "software.amazon.awssdk.services.s3.S3Client "
            "software.amazon.awssdk.services.s3.model.PutObjectRequest",
        ),
        (
            "annotation in capitals",
            "kt",
            'import retrofit2.http.*\nimport org.other.*\ninterface A {\n @GET("a") fun b()\n}',
            "retrofit2.http.GET",
        ),
        (
            "wildcards",
            "java",
            "import java.sql.*; import other.*; class A { Connection c; Timestamp t; }",
            "java.sql.Connection",
        ),
        (
            "javax",
            "java",
            "import javax.persistence.*; class A { EntityManager em; }",
            "jakarta.persistence.EntityManager",
        ),
        ("data source", "java", "class A { javax.sql.DataSource source; }", "javax.sql.DataSource"),
        (
            "whole package",
            "java",
            "import java.util.*; import okhttp3.*; class A { List<Call> calls; String s; }",
            "okhttp3.Call",
        ),
        ("module import", "java", "import module java.sql; class A { Connection c; }", "java.sql.Connection"),
        ("mapping", "java", "import jakarta.persistence.*; @Entity class A { java.sql.Timestamp at; }", ""),
        (
            "same package wins",
            "java",
            "import java.sql.*; class A { Connection c; }\npackage shop.order.domain; class Connection {}",
            "",
        ),
        (
            "type variable",
            "java",
            "import java.sql.*; class A<Connection> { Connection c; <Statement> void f(Statement s) {} }",
            "",
        ),
        (
            "inherited nested type",
            "java",
            "import java.sql.*; class A extends B { Connection c; } class B { class Connection {} }",
            "",
        ),
        (
            "enum constant",
            "java",
            "import java.sql.*; enum A { Connection; String s = Connection.name(); }",
            "",
        ),
        ("supertype", "kt", "class A : feign.Client", "feign.Client"),
        ("nested type", "kt", "import java.sql.*\nclass A(val c: Connection) {\n class Connection\n}", ""),
    ],
    "domain-event-publisher": [
        (
            "two unknown wildcards",
            "java",
            "import io.vertx.core.eventbus.*; import org.other.*; class A { EventBus a; }",
            "io.vertx.core.eventbus.EventBus",
        ),
        (
            "guava",
            "java",
            "import com.google.common.eventbus.*; class A { EventBus bus; }",
            "com.google.common.eventbus.EventBus",
        ),
        ("own bus", "java", "import shop.own.EventBus; class A { EventBus bus; }", ""),
        ("event base class", "java", "class A extends org.springframework.context.ApplicationEvent {}", ""),
        (
            "other bus",
            "kt",
            "import io.vertx.core.eventbus.EventBus\nclass A(val bus: EventBus)",
            "io.vertx.core.eventbus.EventBus",
        ),
        ("own bus", "kt", "class A(val bus: shop.own.EventBus)", ""),
    ],
    "application-depends-on-infra": [
        (
            "presentation",
            "java",
            "package shop.order.application; class A { shop.order.web.View view; }",
            "shop.order.web.View",
        ),
        (
            "client",
            "java",
            "package shop.order.application; class A { feign.Client client; }",
            "feign.Client",
        ),
        (
            "domain",
            "java",
            "package shop.order.application; class A { shop.customer.domain.Customer customer; }",
            "",
        ),
        (
            "infrastructure",
            "kt",
            "package shop.order.usecase\nimport shop.order.infra.*\nfun row() = Row()",
            ROW,
        ),
        ("no layer", "kt", "package shop.tools\nclass A(val row: shop.order.infra.Row)", ""),
    ],
    "aggregate-boundary": [
        ("other aggregate", "java", "class A { shop.customer.domain.Card card; }", CARD),
        ("its nested type", "java", "import shop.customer.domain.Card.Brand; class A { Brand brand; }", CARD),
        ("no layer", "java", "package shop.tools; class A { shop.customer.domain.Card card; }", CARD),
        (
            "sub-package",
            "java",
            "package shop.customer.domain.rules; class A { shop.customer.domain.Card card; }",
            "",
        ),
        (
            "sub-package with a root",
            "java",
            "package shop.customer.domain.vip; @AggregateRoot class A { shop.customer.domain.Card c; }",
            CARD,
        ),
        (
            "infrastructure",
            "java",
            "package shop.customer.infra; class A { shop.customer.domain.Card card; }",
            "",
        ),
        (
            "wildcard for the root",
            "java",
            "import shop.customer.domain.*; class A { Customer customer; }",
            "",
        ),
        ("parameter", "kt", "import shop.customer.domain.*\nfun charge(card: Card) = Unit", CARD),
        (
            "own type of that name",
            "kt",
            "import shop.customer.domain.*\nclass Card\nclass A(val card: Card)",
            "",
        ),
    ],
    "core-depends-on-generic": [
        (
            "named value",
            "java",
            "@Subdomain(value = Type.CORE) class A { shop.mail.domain.Mailer mailer; }",
            MAILER,
        ),
        ("supporting", "java", "@Subdomain(SUPPORTING) class A { shop.mail.domain.Mailer mailer; }", ""),
        (
            "its neighbour",
            "java",
            "@Subdomain(CORE) class A {} class B { shop.mail.domain.Mailer mailer; }",
            "",
        ),
        (
            "last in the file",
            "kt",
            "class B\n\n@Subdomain(Type.CORE)\nclass A(val mailer: shop.mail.domain.Mailer)\n",
            MAILER,
        ),
        ("unmarked", "kt", "class A(val mailer: shop.mail.domain.Mailer)", ""),
    ],
}


@table(CASES)
def test_reports_exactly(subjects, rule, suffix, code, expected):
    assert subjects(rule, suffix, code) == expected
