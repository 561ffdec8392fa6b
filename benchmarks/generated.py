"""A layered Spring project of any size, with classes about as long as real ones."""

from pathlib import Path
from string import Template

BASE = "src/main/java/com/acme/shop"
EDITED = f"{BASE}/feature0/domain/Order0.java"

_BUILD = "plugins {\n    id 'java'\n    id 'org.springframework.boot' version '3.4.1'\n}\n"

_IMPORTS = """
import com.acme.shop.feature$other.domain.Order${other}Id;
import com.acme.shop.shared.ddd.*;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
"""

_METHOD = """
    /**
     * Applies step $step to the lines that are still open.
     */
    public BigDecimal step$step(List<BigDecimal> amounts, Order${other}Id partner, Clock clock) {
        if (partner == null || amounts.isEmpty()) {
            throw new IllegalArgumentException("step $step needs a partner and amounts");
        }
        List<BigDecimal> open = new ArrayList<>();
        for (BigDecimal amount : amounts) {
            Optional.of(amount).filter(each -> each.signum() > $step).ifPresent(open::add);
        }
        Instant at = Instant.now(clock);
        return open.stream().reduce(BigDecimal.valueOf(at.getEpochSecond()), BigDecimal::add);
    }
"""

_DOMAIN = "import com.acme.shop.feature$n.domain.*;\n"
_SERVICE = "import org.springframework.stereotype.Service;\n\n@Service\n"

# The files of one feature: place, how the type starts, and how many methods follow.
_FEATURE = (
    (
        "domain/Order$n",
        """
@AggregateRoot
public class Order$n {
    private final Order${n}Id id;
    private final List<Line$n> lines = new ArrayList<>();

    private Order$n(Order${n}Id id) {
        this.id = id;
    }

    public static Order$n open(Order${n}Id id) {
        return new Order$n(id);
    }
""",
        12,
    ),
    ("domain/Line$n", "\n@AggregateInternal\nclass Line$n {\n    private int quantity;\n", 5),
    ("domain/Order${n}Id", "\n@ValueObject\npublic record Order${n}Id(long value) {\n", 0),
    ("domain/Order${n}Placed", "\n@DomainEvent\npublic record Order${n}Placed(Order${n}Id id) {\n", 0),
    ("domain/Order${n}Repository", "\npublic interface Order${n}Repository {\n    Order$n next();\n", 0),
    ("domain/Legacy$n", "\npublic class Legacy$n {\n    public void setAt(Instant at) {}\n", 8),
    ("application/Place${n}Command", "\npublic record Place${n}Command(String sku, int quantity) {\n", 1),
    (
        "application/Order${n}Service",
        _DOMAIN + _SERVICE + "public class Order${n}Service {\n    private Order${n}Repository orders;\n",
        20,
    ),
    ("infrastructure/Order${n}Store", _DOMAIN + "\npublic class Order${n}Store {\n    Order$n last;\n", 14),
    ("web/Order${n}Controller", _DOMAIN + "\npublic class Order${n}Controller {\n    Order${n}Id id;\n", 10),
)


def write_project(root: Path, files: int) -> None:
    features = files // len(_FEATURE)
    texts = {"build.gradle": _BUILD, "settings.gradle": "rootProject.name = 'shop'\n"}
    for n in range(features):
        names = {"n": n, "other": (n + 1) % features}
        for place, head, methods in _FEATURE:
            package = f"package com.acme.shop.feature{n}.{place.partition('/')[0]};\n"
            body = [Template(_METHOD).substitute(names, step=step) for step in range(methods)]
            text = package + Template(_IMPORTS + head).substitute(names) + "".join(body) + "}\n"
            texts[f"{BASE}/feature{n}/{Template(place).substitute(names)}.java"] = text
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
