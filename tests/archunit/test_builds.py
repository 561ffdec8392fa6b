"""Existing projects, installed into and then built with the real tools."""

import shutil

import pytest

from runtime import layout
from tests.support.builds import build

pytestmark = pytest.mark.xdist_group("builds")

CLOCK = "package com.acme.{0}.domain;\n\npublic class {1} {{\n  Object at = java.time.Instant.now();\n}}\n"
MARKED = """package com.acme.{0}.domain;

@com.acme.shared.ddd.{1}
public class {2} {{}}
"""


def pom(name, body="", parent=True):
    identity = "<groupId>com.acme</groupId>\n  <version>1</version>"
    above = f"<parent>{identity}<artifactId>shop</artifactId></parent>" if parent else identity
    return (
        f"<project>\n  <modelVersion>4.0.0</modelVersion>\n  {above}\n"
        f"  <artifactId>{name}</artifactId>\n{body}</project>\n"
    )


def dependency(coordinates, scope):
    group, name, version = coordinates.split(":")
    return (
        f"<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId>"
        f"<version>{version}</version><scope>{scope}</scope></dependency>"
    )


def install(template, project, files):
    assert "NOT installed" not in template.install_in(project.write(files).commit())
    return project


def test_maven_modules_on_java_25_with_lombok_and_junit_4(template, project):
    lombok = dependency("org.projectlombok:lombok:1.18.48", "provided")
    root = f"""  <packaging>pom</packaging>
  <modules><module>app</module><module>billing</module><module>orders</module></modules>
  <properties><maven.compiler.release>25</maven.compiler.release></properties>
  <dependencies>{lombok}{dependency("junit:junit:4.13.2", "test")}</dependencies>
  <build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>
    <proc>full</proc><compilerArgs><arg>-Xlint:all,-processing</arg><arg>-Werror</arg></compilerArgs>
  </configuration></plugin></plugins></build>
"""
    install(
        template,
        project,
        {
            ".gitignore": "target/\n",
            "pom.xml": pom("shop", root, parent=False),
            "app/pom.xml": pom(
                "app", f"<dependencies>{dependency('com.acme:orders:1', 'compile')}</dependencies>\n"
            ),
            "app/src/main/java/com/acme/app/Main.java": "package com.acme.app;\n\nclass Main {}\n",
            "orders/pom.xml": pom("orders"),
            "orders/src/main/java/com/acme/orders/domain/Old.java": CLOCK.format("orders", "Old"),
            "billing/pom.xml": pom("billing"),
            "billing/src/main/java/com/acme/billing/domain/Bill.java": (
                "package com.acme.billing.domain;\n\n@lombok.Data\npublic class Bill {\n"
                "  private int total;\n}\n"
            ),
            "billing/src/test/java/com/acme/billing/BillTest.java": (
                "package com.acme.billing;\n\npublic class BillTest {\n  @org.junit.Test\n"
                "  public void runs() {}\n}\n"
            ),
        },
    ).commit()

    fresh = build(project, "maven", "test")

    assert fresh.passed, fresh
    assert fresh.tests["BillTest.runs"] == "passed"
    assert len(fresh.gate("passed")) == 31
    assert project.git("status", "--porcelain") == ""

    project.write(
        {
            "orders/src/main/java/com/acme/orders/domain/Late.java": CLOCK.format("orders", "Late"),
            "app/src/main/java/com/acme/app/domain/Cart.java": MARKED.format("app", "AggregateRoot", "Cart"),
            "billing/src/main/java/com/acme/billing/domain/Sum.java": MARKED.format(
                "billing", "ValueObject @lombok.Data", "Sum"
            ).replace("{}", "{ int cents; }"),
        }
    )
    changed = build(project, "maven", "test", "--threads", "3")

    assert changed.gate("failed") == [
        "aggregateFactory",
        "domainClock",
        "domainSetter",
        "valueObjectImmutable",
    ]
    assert "orders/src/main/java/com/acme/orders/domain/Late.java:4: error [domain-clock]" in changed.failures
    assert "Old.java" not in changed.failures

    shutil.rmtree(project / "orders/target")
    alone = build(project, "maven", "test", "--projects", "billing")

    assert "[orders] had not been compiled" in alone.output
    assert alone.gate("skipped") == ["seesAllProductionCode"]


def test_gradle_8_modules_without_tests_rerun_when_the_settings_change(template, project):
    install(
        template,
        project,
        {
            "settings.gradle": "include 'orders', 'billing'\n",
            "build.gradle": (
                "subprojects {\n\tapply plugin: 'java'\n\tapply plugin: 'checkstyle'\n"
                "\trepositories { mavenCentral() }\n}\n"
            ),
            "config/checkstyle/checkstyle.xml": (
                '<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "">\n'
                '<module name="Checker"><module name="LineLength"/></module>\n'
            ),
            "orders/build.gradle": "// Orders\r\ndescription = 'orders'",
            "orders/src/main/java/com/acme/orders/domain/Old.java": CLOCK.format("orders", "Old"),
            "billing/src/main/java/com/acme/billing/domain/Old.java": CLOCK.format("billing", "Old"),
        },
    )
    options = ("gradle8", "--configuration-cache")

    fresh = build(project, *options, "check")
    assert fresh.passed, fresh
    assert len(fresh.gate("passed")) == 31

    project.write({layout.CONFIG: 'layers.domain.forbidden = ["java.time.."]\n'})
    forbidden = build(project, *options, "check")
    assert forbidden.gate("failed") == ["forbidden-dependency"]
    assert "domain/Old.java:4: error [forbidden-dependency]" in forbidden.output

    recorded = build(project, *options, "test", "-Dharness.record=true")
    assert recorded.passed, recorded
    assert "forbidden-dependency com.acme.billing.domain.Old java.time.Instant bytecode" in project.read(
        layout.BASELINE
    )

    project.write(
        {
            "billing/src/main/java/com/acme/billing/domain/Cart.java": MARKED.format(
                "billing", "AggregateRoot", "Cart"
            )
        }
    )
    project.write({layout.CONFIG: 'severity.aggregate-factory = "warn"\n'})
    warned = build(project, *options, ":orders:test")
    assert warned.passed, warned
    assert "billing/domain/Cart.java:4: warning [aggregate-factory]" in warned.output


def test_testng_on_java_8_in_a_folder_of_the_repository(template, project):
    body = f"""  <properties><maven.compiler.release>8</maven.compiler.release></properties>
  <dependencies>{dependency("org.testng:testng:7.5.1", "test")}</dependencies>
"""
    install(
        template,
        project,
        {
            "backend/pom.xml": pom("shop", body, parent=False),
            "backend/src/main/java/com/acme/Main.java": "package com.acme;\n\nclass Main {}\n",
            "backend/src/test/java/com/acme/MainTest.java": (
                "package com.acme;\n\npublic class MainTest {\n  @org.testng.annotations.Test\n"
                "  public void runs() {}\n}\n"
            ),
        },
    )
    project.write({"backend/src/main/java/com/acme/orders/domain/Late.java": CLOCK.format("orders", "Late")})
    project.write({layout.CONFIG: 'severity.typed-id = "off"\n'})

    run = build(project, "maven", "test", cwd=project / "backend")

    assert run.tests["MainTest.runs"] == "passed", run
    assert (run.gate("failed"), run.gate("skipped")) == (["domainClock"], ["typedId"])


def test_a_java_module_without_tests(template, project):
    body = "  <properties><maven.compiler.release>17</maven.compiler.release></properties>\n"
    install(
        template,
        project,
        {
            "pom.xml": pom("shop", body, parent=False),
            "src/main/java/module-info.java": "module com.acme {}\n",
            "src/main/java/com/acme/Main.java": "package com.acme;\n\nclass Main {}\n",
        },
    )
    project.write({"src/main/java/com/acme/orders/domain/Late.java": CLOCK.format("orders", "Late")})

    run = build(project, "maven", "test")

    assert run.gate("failed") == ["domainClock"], run


def test_kotlin_only_modules_with_the_kotlin_dsl(template, project):
    install(
        template,
        project,
        {
            "settings.gradle.kts": 'pluginManagement { repositories { mavenCentral() } }\ninclude("core")\n',
            "build.gradle.kts": (
                'plugins {\n    kotlin("jvm") version "2.2.21"\n}\n\n'
                'allprojects {\n    apply(plugin = "org.jetbrains.kotlin.jvm")\n'
                "    repositories { mavenCentral() }\n}\n\n"
                'dependencies {\n    implementation(project(":core"))\n}\n'
            ),
            "src/main/kotlin/com/acme/Main.kt": "package com.acme\n\nfun main() = Unit\n",
            "core/src/main/kotlin/Old.kt": "package com.acme.core.domain\n\nclass Old(var name: String)\n",
        },
    )
    new = """package com.acme.core.domain

import com.acme.shared.ddd.*

@JvmInline value class CustomerId(val value: Long)

@AggregateRoot
class Order private constructor(
    private val customerId: CustomerId,
    @AllowViolation(rule = "domain-setter", reason = "the importer needs it") var note: String,
) {
    @AllowViolation(rule = "domain-clock", reason = "only logged")
    @AllowViolation(rule = "domain-random", reason = "only logged")
    val trace get() = "${System.nanoTime()} ${Math.random()}"

    var paid = false

    companion object {
        fun place(customerId: CustomerId) = Result.success(Order(customerId, ""))
    }
}
"""
    project.write({"core/src/main/kotlin/Order.kt": new})

    run = build(project, "gradle9", "test")

    assert run.gate("failed") == ["domain-setter"], run
    assert run.failures.count("error [") == 1
    assert "Order.setPaid is a public setter." in run.output
