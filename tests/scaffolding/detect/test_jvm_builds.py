"""What Gradle and Maven builds declare."""

import pytest

CATALOG = """
[versions]
boot = "3.4.1"
java = "21"
[libraries]
boot-bom = { module = "org.springframework.boot:spring-boot-dependencies", version.ref = "boot" }
data-jpa = { group = "org.springframework.boot", name = "spring-boot-starter-data-jpa" }
postgres = "org.postgresql:postgresql:42.7.4"
lombok = "org.projectlombok:lombok:1.18.36"
[bundles]
storage = ["data-jpa", "postgres"]
[plugins]
spring-boot = { id = "org.springframework.boot", version.ref = "boot" }
"""
BOOT = "<groupId>org.springframework.boot</groupId>"
VERSIONS = {
    "groovy": {
        "build.gradle": "plugins { id 'org.springframework.boot' version '3.4.1' }\n"
        "sourceCompatibility = JavaVersion.VERSION_21"
    },
    "toolchain": {
        "build.gradle.kts": 'plugins { id("org.springframework.boot") version "3.4.1" }\n'
        "java { toolchain { languageVersion.set(JavaLanguageVersion.of(21)) } }"
    },
    "buildscript": {
        "build.gradle": "buildscript {\n ext { boot = '3.4.1' }\n dependencies {\n"
        ' classpath "org.springframework.boot:spring-boot-gradle-plugin:${boot}" } }\n'
        "sourceCompatibility = 21"
    },
    "properties": {
        "gradle.properties": "bootVersion = 3.4.1\njdk: 21",
        "settings.gradle": "pluginManagement { plugins {\n"
        "id 'org.springframework.boot' version bootVersion } }",
        "build.gradle": 'kotlin { jvmToolchain("${property("jdk")}".toInt()) }',
    },
    "eachPlugin": {
        "gradle.properties": "boot=3.4.1",
        "settings.gradle.kts": "pluginManagement { resolutionStrategy { eachPlugin {\n"
        'if (requested.id.id == "org.springframework.boot") { useVersion(boot) } } } }',
        "build.gradle.kts": "tasks.compileJava { options.release = 21 }",
    },
    "catalog": {
        "gradle/libs.versions.toml": CATALOG,
        "build.gradle.kts": "plugins { alias(libs.plugins.spring.boot) }\n"
        "kotlin { jvmToolchain(libs.versions.java.get().toInt()) }",
    },
    "conventions": {
        "settings.gradle": "",
        "buildSrc/src/main/kotlin/Versions.kt": 'object Versions { const val BOOT: String = "3.4.1" }',
        "buildSrc/src/main/kotlin/shop.java.gradle.kts": "kotlin { jvmToolchain(21) }\ndependencies {\n"
        'api(platform("org.springframework.boot:spring-boot-dependencies:${Versions.BOOT}")) }',
    },
    "an applied script": {
        "build.gradle": 'apply from: "$rootDir/gradle/java.gradle"',
        "gradle/java.gradle": "sourceCompatibility = '21'\ndependencyManagement { imports {\n"
        "mavenBom 'org.springframework.boot:spring-boot-dependencies:3.4.1' } }",
    },
    "maven parent": {
        "pom.xml": f'<project xmlns="http://maven.apache.org/POM/4.0.0"><name>J&oslash;rn</name><parent>{BOOT}'
        "<version>3.4.1</version></parent><properties><java.version>21</java.version></properties></project>"
    },
    "maven BOM": {
        "pom.xml": "<project><properties><boot>3.4.1</boot><jdk>21</jdk><maven.compiler.release>${jdk}"
        "</maven.compiler.release></properties><dependencyManagement><dependencies><dependency>"
        f"{BOOT}<version>${{boot}}</version></dependency></dependencies></dependencyManagement></project>"
    },
}


@pytest.mark.parametrize("files", VERSIONS.values(), ids=VERSIONS)
def test_versions(detect_in, files):
    build = detect_in(files).jvm
    assert (build.java_version, build.spring_boot_version) == ("21", "3.4.1")


def test_comments_and_unrelated_strings_decide_nothing(detect_in):
    script = '''
        // id 'org.springframework.boot' version '2.0.0'
        /* sourceCompatibility = 11 */
        description = "sourceCompatibility = 17; org.projectlombok:lombok:1"
        def help = """
            dependencies { implementation 'org.flywaydb:flyway-core' }
        """
        def quote = ~/["']/
        repositories { maven { url 'https://example.com/*' } }
        sourceCompatibility = 1.8
        dependencies {
            // runtimeOnly 'org.postgresql:postgresql'
            implementation('a:b:1') { exclude group: 'org.projectlombok', module: 'lombok' }
            constraints { implementation 'org.liquibase:liquibase-core:4.0' }
            testRuntimeOnly 'com.h2database:h2'
            testImplementation group: 'com.tngtech.archunit',
                name: 'archunit', version: '1.3.0'
        }
    '''
    found = detect_in({"build.gradle": script})
    assert list(map(str, found.stack)) == ["Java 8", "Gradle"]
    assert (found.jvm.dsl, found.jvm.archunit, found.jvm.archunit_version) == ("groovy", True, "1.3.0")


def test_only_the_catalog_entries_in_use_count(detect_in):
    script = (
        'plugins { kotlin("jvm") version "2.1.0" }\ndependencies { implementation(libs.bundles.storage) }'
    )
    found = detect_in({"gradle/libs.versions.toml": CATALOG, "build.gradle.kts": script})
    assert (found.type, found.database, found.jvm.kotlin_version) == ("kotlin", "postgresql", "2.1.0")
    assert (found.jvm.jpa, found.jvm.lombok, found.jvm.dsl) == (True, False, "kotlin")


def test_gradle_modules(detect_in):
    found = detect_in(
        {
            "settings.gradle": "rootProject.name = 'shop'\ninclude 'order-core',\n 'adapter:out', 'app'\n"
            "// include 'old'\nproject(':app').projectDir = file('apps/main')",
            "build.gradle": "project(':adapter:out') { dependencies { api project(':order-core') } }",
            "order-core/src/main/java/shop/domain/Order.java": "package shop.domain;",
            "adapter/out/src/main/kotlin/Rows.kt": "package shop.adapter.out",
            "apps/main/build.gradle": "plugins { id 'org.springframework.boot' }\ndependencies {\n"
            "implementation projects.orderCore\ntestImplementation project(':adapter:out') }",
            "apps/main/code/shop/Main.java": "package shop;",
            "old/build.gradle": "",
        }
    )
    assert [tuple(module) for module in found.jvm.modules] == [
        (":", "", "build.gradle", (), (), (), False),
        (":order-core", "order-core", "", ("order-core/src/main/java",), ("java",), (), True),
        (":adapter", "adapter", "", (), (), (), False),
        (
            ":adapter:out",
            "adapter/out",
            "",
            ("adapter/out/src/main/kotlin",),
            ("kotlin",),
            (":order-core",),
            True,
        ),
        (
            ":app",
            "apps/main",
            "apps/main/build.gradle",
            ("apps/main/code",),
            ("java",),
            (":order-core",),
            False,
        ),
    ]
    assert (found.name, found.commands[-1]) == ("shop", ("run", "gradle :app:bootRun"))


def test_maven_modules_inherit_from_their_parent(detect_in):
    parent = "<parent><groupId>acme</groupId><artifactId>shop-parent</artifactId></parent>"
    found = detect_in(
        {
            "pom.xml": "<project><groupId>acme</groupId><artifactId>shop-parent</artifactId>"
            "<properties><driver>mysql-connector-j</driver></properties>"
            "<modules><module>core</module><module>web</module>"
            "<!-- <module>old</module> --></modules></project>",
            "core/pom.xml": f"<project>{parent}<artifactId>core</artifactId></project>",
            "web/pom.xml": f"<project>{parent}<artifactId>web</artifactId><dependencies>"
            "<dependency><groupId>${project.groupId}</groupId><artifactId>core</artifactId></dependency>"
            "<dependency><artifactId>${driver}</artifactId></dependency></dependencies></project>",
            "old/pom.xml": "<project/>",
        }
    )
    modules = [(module.name, module.depends_on) for module in found.jvm.modules]
    assert modules == [("shop-parent", ()), ("core", ()), ("web", ("core",))]
    assert (found.name, found.database) == ("shop", "mysql")


RESOURCES = "src/main/resources"
FLYWAY = "dependencies { implementation 'org.flywaydb:flyway-core' }"
LIQUIBASE = "dependencies { implementation 'org.liquibase:liquibase-core' }"


@pytest.mark.parametrize(
    ("script", "resources", "tool", "folder"),
    [
        (FLYWAY, {}, "flyway", "db/migration"),
        ("", {"sql/V1__init.sql": ""}, "flyway", "sql"),
        (
            FLYWAY,
            {
                "application.yml": "v: @version@\nspring.flyway:\n  locations: classpath:sql/{vendor}",
                "sql/h2/a": "",
            },
            "flyway",
            "sql",
        ),
        (LIQUIBASE, {}, "liquibase", "db/changelog"),
        (
            LIQUIBASE,
            {"application.properties": "spring.liquibase.change-log=classpath:/lb/all.xml"},
            "liquibase",
            "lb",
        ),
    ],
)
def test_migrations(detect_in, script, resources, tool, folder):
    build = detect_in(
        {"build.gradle": script, **{f"{RESOURCES}/{n}": text for n, text in resources.items()}}
    ).jvm
    assert (build.migration_tool, build.migration_folder) == (tool, f"{RESOURCES}/{folder}")


@pytest.mark.parametrize(
    ("name", "content", "database"),
    [
        (
            "application.properties",
            "spring.datasource.url=jdbc:mysql://u:hunter2@db/x?password=hunter2",
            "mysql",
        ),
        ("application.yml", "spring:\n datasource:\n  url: ${URL:jdbc:oracle:thin:u/hunter2@db}", "oracle"),
        ("application.yml", "spring:\n datasource:\n  url: 'jdbc:mysql://db?password=hunter2", ""),
    ],
)
def test_a_url_gives_the_database_and_never_its_password(detect_in, name, content, database):
    found = detect_in({"build.gradle": "", f"{RESOURCES}/{name}": content})
    assert found.database == database
    assert name in " ".join(found.evidence + found.notes)
    assert "hunter2" not in repr(found)
