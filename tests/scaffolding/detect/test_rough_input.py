"""Manifests as people save them, and broken ones."""

import random

import pytest

from scaffolder.detect import detect, tree

MONOREPO = {
    "api/build.gradle": "plugins {\n  id 'org.springframework.boot' version '3.4.1'\n}\n"
    "sourceCompatibility = jdk\n",
    "api/gradle.properties": "jdk=21\n",
    "api/src/main/java/shop/Main.java": "package shop;\n",
    "api/src/main/resources/application.yml": "spring.datasource.url: jdbc:mysql://db/shop\n",
    "batch/pom.xml": '<?xml version="1.0"?>\n<project>\n  <artifactId>a</artifactId>\n</project>\n',
    "web/package.json": '{\n  "dependencies": {"next": "15.0.0"},\n  "scripts": {"test": "jest"}\n}\n',
    "jobs/pyproject.toml": '[project]\nname = "jobs"\ndependencies = [\n  "pytest==8.0"\n]\n',
    "jobs/setup.cfg": "[options]\ninstall_requires =\n  flask\n",
    "cli/Cargo.toml": '[package]\nname = "cli"\n',
    "edge/go.mod": "module edge\n\ngo 1.23\nrequire (\n  github.com/spf13/cobra v1.8.0\n)\n",
}
FORMS = {
    "BOM": lambda text: f"\ufeff{text}",
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace("  ", "\t"),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_the_form_of_a_file_changes_nothing(detect_in, form):
    clean = detect_in(MONOREPO)
    assert (len(clean.parts), clean.notes) == (6, ())
    assert detect_in({name: form(text) for name, text in MONOREPO.items()}) == clean


def test_a_legacy_encoding_in_a_comment_changes_nothing(detect_in):
    clean = detect_in(MONOREPO)
    names = ("api/build.gradle", "api/src/main/java/shop/Main.java")
    assert detect_in({name: f"// 주문\n{MONOREPO[name]}".encode("euc-kr") for name in names}) == clean


@pytest.mark.parametrize(
    ("name", "content", "kind", "reason"),
    [
        ("package.json", '{\n"name": "a"\n"b"}', "node", "invalid JSON at line 3"),
        ("package.json", "[" * 100_000, "node", "invalid JSON"),
        ("Cargo.toml", "[package]\nname = \n", "rust", "invalid TOML at line 2"),
        ("pyproject.toml", "[project\n", "python", "invalid TOML at line 1"),
        ("pom.xml", "\n<project>\n</oops>", "java", "invalid XML at line 3"),
        ("requirements.txt", "flask".encode("utf-16"), "python", "it is not UTF-8 text (UTF-16, perhaps)"),
        ("build.gradle", " " * 2_000_001, "java", "it is larger than 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_manifest_keeps_its_type_and_is_named(detect_in, name, content, kind, reason):
    found = detect_in({name: content})
    assert (found.type, found.notes) == (kind, (f"{name} was not read: {reason}.",))


def test_cut_and_mutated_manifests_never_crash(project):
    chance = random.Random(1)
    for _ in range(60):
        for name, text in MONOREPO.items():
            start = chance.randrange(len(text))
            noise = "".join(chance.choices("{}[]()\"'=$\\/*\n<>", k=2))
            project.write({name: text[:start] + noise + text[start + chance.choice((0, 3, 999)) :]})
        assert detect(project.root).type == "java"


def test_links_are_read_but_not_walked(project, detect_in):
    project.write({"shared.txt": "module shop\ngo 1.23\n"})
    (project / "go.mod").symlink_to("shared.txt")
    (project / "again").symlink_to(".")
    (project / "pom.xml").symlink_to("pom.xml")
    assert [str(part.stack[0]) for part in detect_in({}).parts] == ["Go 1.23"]


def test_the_walk_stops_at_its_limit_and_says_so(detect_in, monkeypatch):
    monkeypatch.setattr(tree, "MAX_FILES", 3)
    found = detect_in({"go.mod": "", "a/1": "", "b/1": ""})
    assert found.notes == ("b/ and what follows it was not read: the project has over 3 files.",)
