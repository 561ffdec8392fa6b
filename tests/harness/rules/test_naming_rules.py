"""Rules about names and places."""

from tests.support.sources import table

CASES = {
    "repository-interface": [
        ("enum", "java", "enum OrderRepository {}", "-"),
        ("annotation", "java", "@interface DomainRepository {}", ""),
        ("object", "kt", "object OrderRepository", "-"),
        (
            "interface and alias",
            "kt",
            "fun interface OrderRepository { fun f() }\ntypealias CartRepository = OrderRepository",
            "",
        ),
    ],
    "repository-impl-placement": [
        ("presentation", "java", "package shop.web; class OrderRepositoryImpl {}", "-"),
        ("fragment", "java", "package shop.order.domain.infra; class OrderRepositoryCustomImpl {}", ""),
        ("domain", "kt", "class OrderRepositoryCustomImpl", "-"),
        ("no layer", "kt", "package shop.store\nclass OrderRepositoryImpl", ""),
    ],
    "event-past-tense": [
        (
            "only looks past",
            "java",
            "@DomainEvent class ChangeSpeed {} @DomainEvent class FeedCat {} @DomainEvent class Present {}",
            "- - -",
        ),
        (
            "irregular",
            "java",
            "@DomainEvent class CashWithdrawn {} @DomainEvent class SMSSent {} "
            "@DomainEvent class PinReset {}",
            "",
        ),
        ("imperative", "kt", "@DomainEvent data object CloseShop", "-"),
        (
            "sealed",
            "kt",
            "@DomainEvent sealed class OrderEvent { @DomainEvent data object Placed : OrderEvent() }",
            "",
        ),
    ],
    "command-naming": [
        ("interface", "java", "package shop.application; interface PayRequest {}", "-"),
        (
            "inside a name",
            "java",
            "package shop.application; class RequestRefund {} class PayRequestHandler {}",
            "",
        ),
        ("nested", "kt", "package shop.usecase\nclass Pay { data class Request(val a: Int) }", "-"),
        ("domain", "kt", "class LeaveRequest", ""),
    ],
}


@table(CASES)
def test_reports_exactly(subjects, rule, suffix, code, expected):
    assert subjects(rule, suffix, code) == expected
