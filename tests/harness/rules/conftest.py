import pytest

from tests.support.sources import files_of, findings_in

# The rest of the project that the tables refer to.
NEIGHBOURS = """
package shop.order.infra; public class Row { public static final int MAX = 1; public static class Key {} }
package shop.order.web; public class View {}
package shop.order.application; public class Checkout {}
package shop.order.application.port.out; public interface Payments {}
package shop.customer.domain; @AggregateRoot public class Customer {}
package shop.customer.domain; @AggregateInternal public class Card { public enum Brand { VISA } }
package shop.mail.domain; @Subdomain(GENERIC) public interface Mailer {}
package shop.own; public @interface Service {}
package shop.own; public class Random { public static int nextInt() { return 4; } }
package shop.own; public interface EventBus {}
package shop.own; import java.time.*;
public class Times { public static ZoneId SEOUL; public static Clock FIXED; }
"""


@pytest.fixture
def subjects():
    """What one rule reports of some code, which lies in `shop.order.domain` unless it names a package."""

    def run(rule, suffix, code, config=""):
        listing = code if code.startswith("package ") else f"package shop.order.domain;\n{code}"
        texts = {f"neighbour/{name}": text for name, text in files_of(NEIGHBOURS, "java").items()}
        found = findings_in({**texts, **files_of(listing, suffix)}, config)
        return " ".join(each.subject for each in found if each.rule == rule and each.path not in texts)

    return run
