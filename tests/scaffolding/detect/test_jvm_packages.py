"""The base package, the layers and the proposed patterns."""

import pytest


def sources(names, under=""):
    """A Gradle build with these types."""
    files = {"build.gradle": ""}
    for name in names.split():
        package = f"{under}{name}".rpartition(".")[0]
        files[f"src/main/java/{(under + name).replace('.', '/')}.java"] = f"package {package};"
    return files


@pytest.mark.parametrize(
    ("names", "base"),
    [
        ("com.acme.shop.ShopApplication com.acme.shop.order.Order", "com.acme.shop"),
        ("com.acme.shop.a.A com.acme.shop.b.B db.migration.V2__Fill", "com.acme.shop"),
        ("com.acme.shop.domain.Order com.acme.shop.domain.cart.Cart", "com.acme.shop"),
        ("com.acme.web.ShopApplication com.acme.web.domain.Order", "com.acme.web"),
        ("com.acme.application.domain.Order com.acme.application.web.Page", "com.acme.application"),
        ("com.acme.adapter.out.Rows com.acme.build.Plan", "com.acme"),
    ],
)
def test_base_package(detect_in, names, base):
    assert detect_in(sources(names)).base_package == base


def test_the_package_comes_from_the_declaration(detect_in):
    header = '/* package wrong; */\n// package wrong\n@file:JvmName("package wrong)")\n'
    files = {"build.gradle": "", "src/main/kotlin/A.kt": header + "package com.acme.`in`"}
    assert detect_in(files | {"src/test/kotlin/B.kt": "package org.other"}).base_package == "com.acme.in"


def test_without_sources_the_group_is_the_base_package(detect_in):
    assert detect_in({"build.gradle": "group = 'com.acme'"}).base_package == "com.acme"
    assert detect_in({"build.gradle": "group = 'com.my-shop'"}).base_package == ""


def test_layers_are_listed_by_their_outermost_packages(detect_in):
    build = detect_in(sources("a.domain.x.A a.domain.y.B a.web.C b.infra.domain.D util.E", "shop.")).jvm
    assert build.layer_packages == {
        "presentation": ("shop.a.web",),
        "domain": ("shop.a.domain",),
        "infrastructure": ("shop.b.infra",),
    }


SHARED_FEATURES = " ".join(f"infra.{name}.domain.A infra.{name}.service.B" for name in "abc")
AGGREGATES = "core.a.Cart core.a.CartRepository core.b.User core.b.UserRepository"
PROPOSALS = {
    "model beside application": (
        "a.model.A a.application.B b.model.C b.infra.D c.model.E",
        {"domain": ("shop.a.model..", "shop.b.model..")},
    ),
    "an adapter inside the model": (
        "model.A model.infra.B application.C",
        {"domain": ("shop.model..",), "infrastructure": ("shop.model.infra..",)},
    ),
    "a core of aggregates": (f"{AGGREGATES} application.C", {"domain": ("shop.core..",)}),
    "a core with tools": (f"{AGGREGATES} core.config.Beans application.C", {}),
    "a core with use cases": (f"{AGGREGATES} core.usecase.Pay application.C", {}),
    "a core without repositories": ("core.Json core.Errors application.C", {}),
    "model beside a domain": ("model.A application.B domain.C", {}),
    "model in a plain MVC project": ("model.A service.B controller.C", {}),
    "model inside an adapter": ("web.model.A web.application.B", {}),
    "a loan's application": (
        "domain.application.LoanApplication",
        {"domain": ("shop.domain.application..",)},
    ),
    "use cases under domain": ("domain.application.LoanApplication domain.application.LoanService", {}),
    "domain as a list of features": (
        "domain.order.controller.A domain.order.service.B domain.order.dto.C domain.order.entity.D",
        {"unlayered": ("shop.domain.*.service..", "shop.domain.*.dto..")},
    ),
    "features with layers of their own": (
        "domain.order.application.A domain.order.domain.B domain.order.dao.C",
        {"unlayered": ("shop.domain.*.dao..",)},
    ),
    "domain services": ("domain.order.service.A domain.order.model.B web.C", {}),
    "application as a feature": (
        "application.controller.A application.dto.B application.domain.C job.controller.D",
        {"unlayered": ("shop.application.dto..",)},
    ),
    "infrastructure as shared features": (SHARED_FEATURES, {"unlayered": ("shop.infra..",)}),
    "one domain under infrastructure": ("infra.jpa.domain.A domain.B", {}),
}


@pytest.mark.parametrize(("names", "expected"), PROPOSALS.values(), ids=PROPOSALS)
def test_proposed_patterns(detect_in, names, expected):
    assert detect_in(sources(f"Main {names}", "shop.")).jvm.proposed_patterns == expected
