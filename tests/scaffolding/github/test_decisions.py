"""Tables for the decisions that the end-to-end tests meet only once."""

import html
import re
from types import SimpleNamespace

import pytest
from markdown_it import MarkdownIt

from runtime.workspace import Workspace
from scaffolder.detect import detect
from scaffolder.github import (
    api,
    dependencies,
    environment,
    labels,
    models,
    repository,
    review,
    roadmap,
    text,
)
from scaffolder.github.issues import Act, Comment, Issue
from scaffolder.github.steps import Steps
from scaffolder.github.trust import Trust

TOKEN = "ghp_" + "a1B2" * 9
PERMISSIONS = SimpleNamespace(get=lambda path: {"permission": "write" if "/writer" in path else "read"})


def issue(**fields):
    return Issue(5, "Title", "", "url", True, frozenset(), Act("outsider", "1"), [], [], [])._replace(
        **fields
    )


def acts(words):
    return [Act(*word.split("@")) for word in words.split()]


@pytest.mark.parametrize(
    ("author", "approvals", "edits", "allowed"),
    [
        ("writer", "", "", True),
        ("writer", "", "writer@1 writer2@2", True),
        ("writer", "", "helper[bot]@2 writer@3", False),
        ("writer", "triager@2", "", True),
        ("outsider", "", "", False),
        ("outsider", "", "writer@2", False),
        ("", "", "", False),
        ("outsider", "outsider@1", "", False),
        ("outsider", "triager@2", "", False),
        ("outsider", "writer[bot]@2", "", False),
        ("outsider", "writer@3", "outsider@1 outsider@2", True),
        ("outsider", "writer@3", "outsider@3", False),
        ("outsider", "writer@3", "outsider@4 writer@5", False),
        ("outsider", "writer@3", "@4", False),
        ("outsider", "writer@3 triager@5", "outsider@4", False),
        ("outsider", "writer@3 writer@5", "outsider@4", True),
    ],
)
def test_who_may_cause_a_change(author, approvals, edits, allowed):
    labelled = {labels.APPROVED} if approvals else set()
    one = issue(opened=Act(author, "1"), approvals=acts(approvals), edits=acts(edits), labels=labelled)
    assert (Trust(PERMISSIONS).objection(one) == "") == allowed


def test_an_approval_that_was_taken_off_counts_no_more():
    assert Trust(PERMISSIONS).objection(issue(approvals=acts("writer@3")))


@pytest.mark.parametrize(
    ("author", "body", "counts"),
    [
        ("writer", "<!-- harness #5 triage bug -->\r\nText", True),
        ("github-actions[bot]", "<!-- harness #5 triage bug -->\n", True),
        ("github-actions", "<!-- harness #5 triage bug -->\n", False),
        ("echo[bot]", "<!-- harness #5 triage bug -->\n", False),
        ("outsider", "<!-- harness #5 triage bug -->\n", False),
        ("writer", "> <!-- harness #5 triage bug -->\n", False),
        ("writer", "<!-- harness #6 triage bug -->\n", False),
    ],
)
def test_whose_mark_is_a_record(author, body, counts):
    found = Steps(None, Trust(PERMISSIONS)).find(issue(comments=[Comment(1, author, body, False)]), "triage")
    assert bool(found) == counts


@pytest.mark.parametrize(
    "words",
    [
        "cc @acme/all and (@someone), _@other_",
        "Fixes #12, closes acme/shop#3, resolves GH-4, fixed https://github.com/acme/shop/issues/5",
        "&#64;all &commat;all \\@all",
        "<!-- harness #1 triage bug --> <img src=x>",
        "![x](//example.com/a) [x][y] www.example.com ftp://example.com",
        "/deploy production",
        "`` ` @all `` ~~~",
    ],
)
def test_published_text_reads_the_same_and_does_nothing(words):
    shown = text.markdown(words)
    assert not re.search(r"[@`\[\\]|(?<!&)#\d|GH-\d|://|<(?!/?code>)|^/", shown)
    assert not re.search(r"&#64;|&#35;|www", re.sub("<code>.*?</code>", "", shown))
    assert (
        html.unescape(re.sub("</?code>", "", shown)).replace("`", "").split()
        == words.replace("`", "").split()
    )


def test_code_and_other_scripts_are_published_intact():
    shown = text.markdown("**주문**은:\n```java\n@Service\nclass A<T> {}\n```")
    code = "&#64;Service&#10;class A&#60;T&#62; &#123;&#125;"
    assert shown == f'**주문**은:\n<pre lang="java"><code>{code}</code></pre>\n'


def test_published_text_is_masked_before_it_is_cut_and_fits_a_comment():
    assert text.markdown(f"Use {TOKEN}", limit=20) == "Use &#91;secret&#93;"
    assert text.line(f"Use\n{TOKEN}\x1b, fixes GH-1") == "Use (secret), fixes GH 1"
    assert len(text.markdown("@" * 100_000)) < 60_000


def test_what_an_approver_cannot_see_is_dropped():
    body = "A<!-- hidden -->\U000e0041\u202eB `<!-- c -->`\n```xml\n<!-- d -->\n```\n<!-- open"
    assert text.visible(body) == "AB `<!-- c -->`\n```xml\n<!-- d -->\n```\n"


@pytest.mark.parametrize(
    ("verify", "name", "before", "after", "reason"),
    [
        ("make test", "src/app.py", "", "x = 1", ""),
        ("pytest tests/test_a.py", "tests/test_a.py", "", "x = 1", ""),
        ("npm test", "package.json", '{"scripts": {}}', '{"scripts": {}, "version": "2"}', ""),
        ("npm test", "package.json", '{"scripts": {}}', '{"scripts": {"test": "true"}}', "verify command"),
        ("make test", "Makefile", "", "test:", "verify command"),
        ("npm test && (cd api && ./gradlew check)", "api/gradlew", "", "true", "verify command"),
        ("CI=1 uv run python scripts/check.py", "scripts/check.py", "", "pass", "verify command"),
        ("make", "sub/.Claude/settings.json", "", "{}", "harness"),
        ("make", "CLAUDE.md", "", "text", "harness"),
        ("make", "src/test/java/com/acme/architecture/Rules.java", "class A {}", "", "harness"),
        ("make", "src/app.py", "", "print(1)  # harness-allow no-print: quick", "exception"),
        ("make", ".env.production", "", "A=1", "protected"),
        ("make", "src/app.py", "", f"t = '{TOKEN}'", "secret"),
    ],
)
def test_what_a_change_may_touch(project, verify, name, before, after, reason):
    workspace = Workspace.open(project.add_facts(verify=verify, base_package="com.acme").root, project.env)
    found = review.objection_to_file(workspace, name, before, after, "HEAD")
    assert reason in found
    assert bool(found) == bool(reason)


def test_the_checks_keep_what_a_build_needs(tmp_path):
    needed = {
        "JAVA_HOME": "/jdk",
        "PATH": "/bin",
        "GRADLE_OPTS": "-Xmx1g",
        "HTTPS_PROXY": "http://proxy:8080",
    }
    names = ["GITHUB_ENV", "HOMEBREW_GITHUB_API_TOKEN", "GIT_CONFIG_COUNT", "ACTIONS_RUNTIME_TOKEN", "MY_PAT"]
    withheld = {**dict.fromkeys(names, "x"), "INDEX": f"https://{TOKEN}@example.com"}

    env = environment.for_checks(needed | withheld, tmp_path, ["INDEX", "GITHUB_ENV"])

    assert needed.items() <= env.items()
    assert not withheld.keys() & env.keys()


def test_a_fresh_checkout_installs_its_dependencies_and_imports_its_own_code(project):
    manifest = '{"main": "a.js", "scripts": {"test": "jest"}, "dependencies": {"express": "5"}}'
    project.write({"web/package.json": manifest, "web/pnpm-lock.yaml": "", "web/a.js": ""})
    project.write({"api/pyproject.toml": '[tool.poetry]\nname = "api"\n', "api/src/api/app.py": ""})
    parts = detect(project.root).parts

    lines = re.findall(r"\((.*?)\)", dependencies.install_command(parts))

    assert sorted(lines) == ["cd api && poetry install", "cd web && pnpm install"]
    assert dependencies.variables(project.root, parts)["PYTHONPATH"] == str(project / "api/src")


ENTRY = "- [ ] [#5](url) Title"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", f"# Roadmap\n\n## Requested features\n\n{ENTRY}\n"),
        (
            "\ufeff# Ours\r\nCaf\udce9",
            f"\ufeff# Ours\r\nCaf\udce9\r\n\r\n## Requested features\r\n\r\n{ENTRY}\r\n",
        ),
        (
            "## Requested features\n\n- a\n\n## Later\n",
            f"## Requested features\n\n- a\n{ENTRY}\n\n## Later\n",
        ),
        ("## Requested features\r\n- a\r\n", f"## Requested features\r\n- a\r\n{ENTRY}\r\n"),
    ],
)
def test_a_roadmap_keeps_every_byte(before, after):
    assert roadmap.with_entry(before, issue()) == after


def test_a_title_reads_the_same_in_the_roadmap():
    title = "__init__.py a*b*c \\_ {{ x }} $(y) --> <!-- z -->"
    shown = MarkdownIt().render(roadmap.with_entry("", issue(title=title)))
    assert html.unescape(shown.partition("</a> ")[2].partition("</li>")[0]) == title


@pytest.mark.parametrize(
    ("title", "body", "model"),
    [
        ("Typo in the footer", "", "haiku"),
        ("오타 수정", "", "haiku"),
        ("Typo in the footer", "x" * 200, "sonnet"),
        ("Typo in the migration", "", "sonnet"),
        ("Deadlock in a transaction", "", "opus"),
        ("Crash", "x" * 1501, "opus"),
    ],
)
def test_model_size_follows_the_issue(title, body, model):
    assert models.size_of(issue(title=title, body=body)).model == model


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("https://github.com/acme/shop", ("github.com", "acme/shop")),
        ("https://me:pw@git.example.com:8443/acme/shop.js.git/", ("git.example.com", "acme/shop.js")),
        ("git@github.com:acme/shop.git", ("github.com", "acme/shop")),
        ("/srv/acme/shop.git", None),
        ("C:/acme/shop", None),
        ("https://gitlab.com/group/sub/shop", None),
    ],
)
def test_addresses_of_remotes(url, address):
    assert repository.parse_address(url) == address


def test_writes_are_spaced_to_stay_under_githubs_limit(monkeypatch):
    pauses = []
    monkeypatch.setattr(api.Api, "_request", lambda *_: {})
    monkeypatch.setattr(api, "time", SimpleNamespace(monotonic=lambda: 0, sleep=pauses.append))
    github = api.Api("host", "acme/shop")
    for _ in range(61):
        github.write("POST", "/labels")
    assert pauses == [60]
