"""A domain type does not use a database, HTTP, messaging or cloud client.

Why: a rule of the business should not need a running system to be tested, nor change when that system does.

The clients are `JdbcTemplate` and its kin, JDBC connections and statements, `DataSource`, `EntityManager`,
Hibernate sessions, jOOQ, `JPAQueryFactory`, `MongoTemplate`, `RestTemplate`, `RestClient`, `WebClient`,
`java.net.http`, Feign, OkHttp, Retrofit, Apache's and Ktor's HTTP clients, the AWS SDK, and the Kafka,
Rabbit, JMS and Redis templates and clients. JPA annotations and value types such as `java.sql.Timestamp`
are allowed.

The `strict` profile also forbids all of `jakarta.persistence`, `org.springframework` and `lombok`.

Bad:
    package shop.stock.domain;
    import org.springframework.jdbc.core.JdbcTemplate;
    class StockLevels { private JdbcTemplate jdbc; }

Good:
    package shop.stock.domain;
    interface StockLevels { int onHand(String sku); }
"""

from collections.abc import Iterator

from runtime.model.libraries import INFRASTRUCTURE_CLIENTS, STRICT_PROFILE
from runtime.model.unit import Unit
from runtime.rules import Violation
from runtime.rules._dependencies import each_use, is_among

_FIX = "Declare an interface in the domain, and implement it with this client in the infrastructure layer."
_STRICT_FIX = "Write the domain in plain code, and keep mapping and wiring in the infrastructure layer."


def check(unit: Unit) -> Iterator[Violation]:
    if unit.layer != "domain":
        return
    strict = unit.config.profile == "strict"
    for dependency in unit.dependencies:
        target = dependency.target
        if is_among(target, INFRASTRUCTURE_CLIENTS):
            yield from each_use(unit, dependency, "an infrastructure client", _FIX)
        elif strict and is_among(target, STRICT_PROFILE) and not unit.project.owns(target.package):
            yield from each_use(
                unit, dependency, "which the strict profile keeps out of the domain", _STRICT_FIX
            )
