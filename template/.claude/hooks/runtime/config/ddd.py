"""Settings of the DDD rules. The ArchUnit gate reads the same keys."""

import re
from typing import NamedTuple

_PACKAGE_PATTERN = r"(\.\.)?[\w$*]+(\.\.?[\w$*]+)*(\.\.)?"


class LayerSettings(NamedTuple):
    segments: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()

    def problem(self) -> str:
        for pattern in self.packages + self.forbidden:
            if not re.fullmatch(_PACKAGE_PATTERN, pattern):
                return f"{pattern!r} is not a package pattern such as 'com.acme.model..' or '..model..'."
        return ""


class Layers(NamedTuple):
    domain: LayerSettings = LayerSettings(("domain",))
    application: LayerSettings = LayerSettings(("application", "usecase", "usecases"))
    infrastructure: LayerSettings = LayerSettings(("infrastructure", "infra", "adapter", "adapters"))
    presentation: LayerSettings = LayerSettings(
        ("presentation", "controller", "controllers", "web", "interfaces")
    )
    unlayered: tuple[str, ...] = ()

    def problem(self) -> str:
        return LayerSettings(packages=self.unlayered).problem()


class Markers(NamedTuple):
    aggregate_root: tuple[str, ...] = ("AggregateRoot",)
    aggregate_internal: tuple[str, ...] = ("AggregateInternal",)
    value_object: tuple[str, ...] = ("ValueObject",)
    domain_event: tuple[str, ...] = ("DomainEvent",)
    domain_service: tuple[str, ...] = ("DomainService",)
    subdomain: tuple[str, ...] = ("Subdomain",)


class Thresholds(NamedTuple):
    aggregate_fields: int = 12

    def problem(self) -> str:
        return "aggregate_fields must be 1 or more." if self.aggregate_fields < 1 else ""
