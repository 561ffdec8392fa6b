"""A domain type or method carries no Spring stereotype and no `@Transactional`.

Why: wiring and transactions belong to the application around the domain.

Covers `@Service`, `@Component`, `@Repository`, `@Controller`, `@RestController`, and Spring's or Jakarta's
`@Transactional`. The project's own annotations are allowed, also those of the same name.

Bad:
    package shop.pricing.domain;
    import org.springframework.stereotype.Service;
    @Service class PriceCalculator {}

Good:
    package shop.pricing.domain;
    @DomainService class PriceCalculator {}
"""

from collections.abc import Iterator

from runtime.model.libraries import STEREOTYPES
from runtime.model.unit import Unit
from runtime.rules import Violation


def check(unit: Unit) -> Iterator[Violation]:
    if unit.layer != "domain":
        return
    for type_ in unit.types:
        for use, name in unit.annotations(type_.declared.annotations, STEREOTYPES):
            yield Violation(use.at, f"@{name}", f"The domain type {type_.name} carries @{name}.", _fix(name))
        for method in type_.declared.methods:
            for use, name in unit.annotations(method.annotations, STEREOTYPES):
                problem = f"The domain method {type_.name}.{method.name} carries @{name}."
                yield Violation(use.at, f"{method.name}@{name}", problem, _fix(name))


def _fix(name: str) -> str:
    if name == "Transactional":
        return "Remove it, and start the transaction in the application service that calls this."
    if name == "Repository":
        return "Remove it. Spring Data needs none on an interface, and a class belongs in infrastructure."
    return "Remove it, and create the bean in a @Configuration class outside the domain."
