import itertools
import json
import re
import time

import pytest

from runtime import config
from runtime.config.team_rules import SUFFIXES
from runtime.team_rules import TeamRules, search
from runtime.workspace import Workspace
from tests.support.template import KINDS

NO_CONSOLE = {"language": "typescript", "pattern": "console.log($$$)"}


def rule(**fields):
    fields = {"id": "ours", "message": "Not here.", **fields}
    return "\n".join(["[[custom_rules]]", *(f"{key} = {json.dumps(value)}" for key, value in fields.items())])


def lines_found(project, settings, name, text):
    workspace = Workspace.open(
        project.write({".claude/harness.toml": settings, name: text}).root, project.env
    )
    outcome = TeamRules(workspace).check(name)
    assert not workspace.config_problems
    assert not outcome.problems
    return sorted(finding.line for finding in outcome.findings)


@pytest.mark.parametrize(
    ("fields", "name", "text", "lines"),
    [
        (NO_CONSOLE, "a.ts", "// console.log(1)\n'한console.log(1)';\nconsole\n.log(1, 2)", [3]),
        (NO_CONSOLE, "a.tsx", "const a = <p>{console.log(1)}</p>", [1]),
        (NO_CONSOLE, "a.py", "console.log(1)", []),
        (NO_CONSOLE, "dist/a.ts", "console.log(1)", []),
        ({**NO_CONSOLE, "paths": ["src/**"]}, "tools/a.ts", "console.log(1)", []),
        ({**NO_CONSOLE, "exclude": ["*.test.ts"]}, "src/a.test.ts", "console.log(1)", []),
        ({**NO_CONSOLE, "severity": "off"}, "a.ts", "console.log(1)", []),
        ({"language": "python", "pattern": "print($$$)"}, "tests/a.py", "x = 1\nprint(x)", [2]),
        ({"language": "python", "pattern": "print($$$)"}, ".claude/hooks/a.py", "print(1)", []),
        (
            {"language": "go", "pattern": "fmt.Println($$$)"},
            "a.go",
            'package a\nfunc f() { fmt.Println("a") }',
            [2],
        ),
        (
            {"language": "python", "pattern": "except: $$$"},
            "a.py",
            "try: a()\nexcept OSError: pass\nexcept:\n    pass",
            [3],
        ),
        *(
            ({"language": language, "pattern": f"catch ({caught}) {{}}"}, name, text.replace("$E", "e"), [2])
            for language, name, caught in [
                ("typescript", "a.ts", "$E"),
                ("java", "A.java", "Exception $E"),
                ("kotlin", "A.kt", "$E: Exception"),
            ]
            for text in [f"try {{ a(); }} catch ({caught}) {{ b(); }}\ntry {{ a(); }} catch ({caught}) {{}}"]
        ),
        pytest.param(NO_CONSOLE, "a.ts", "a('한');\n" * 7000 + "console.log(1)", [7001], id="large"),
        ({"language": "c", "pattern": "gets($A)"}, "a.c", "void f() {\n gets(b); }", [2]),
        ({"language": "rust", "pattern": "$A.unwrap()"}, "a.rs", "fn a() {\n b.unwrap(); }", [2]),
        ({"paths": ["*.sql"], "regex": r"(?i)^select \*$"}, "a.sql", "--\r\nSELECT *\r\n", [2]),
        ({"paths": ["**"], "regex": "TODO"}, "logo.png", "\0TODO", []),
        (
            {"layers": ["domain"], "regex": "double"},
            "A.java",
            "package a.domain;\nclass A { double d; }",
            [2],
        ),
        (
            {"layers": ["domain"], "regex": "double"},
            "domain/A.java",
            "package a.web;\nclass A { double d; }",
            [],
        ),
        (NO_CONSOLE, "a.ts", "// harness-allow ours: a banner\nconsole.log(1)\nconsole.log(2)", [3]),
        (NO_CONSOLE, "a.ts", "console.log(1) // harness-allow ours: a banner\nconsole.log(2)", [2]),
        (NO_CONSOLE, "a.ts", "console.log(1) /* harness-allow ours: */", [1]),
        (NO_CONSOLE, "a.ts", "console.log(1) // harness-allow other: a banner", [1]),
    ],
)
def test_what_a_rule_finds(project, fields, name, text, lines):
    assert lines_found(project, rule(**fields), name, text) == lines


@pytest.mark.parametrize("language", SUFFIXES)
def test_the_parser_knows_each_language(project, language):
    assert (
        lines_found(project, rule(language=language, pattern="nothing"), f"a{SUFFIXES[language][0]}", "a")
        == []
    )


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({**NO_CONSOLE, "language": "typescrpt"}, "Did you mean 'typescript'?"),
        ({**NO_CONSOLE, "regex": "a"}, "either a pattern or a regex"),
        ({"language": "go"}, "either a pattern or a regex"),
        ({"paths": ["*"], "pattern": "a"}, "a pattern needs a language"),
        ({"regex": "a"}, "needs a scope"),
        ({"paths": ["*"], "regex": "("}, "the regex is invalid"),
        ({"paths": ["*"], "regex": "a*"}, "matches empty text"),
        ({**NO_CONSOLE, "layers": ["domain"]}, "only Java and Kotlin"),
        ({**NO_CONSOLE, "id": "domain-clock"}, "built-in"),
        ({**NO_CONSOLE, "id": "No Console"}, "lower-case words"),
    ],
)
def test_a_mistake_is_named_and_the_rule_is_left_out(project, fields, problem):
    settings, problems = config.load(project.write({".claude/harness.toml": rule(**fields)}).root)
    assert problem in problems[0]
    assert settings.custom_rules == ()


def test_a_node_project_with_old_debt(project):
    old = "console.log('old')\n"
    project.add_hooks(type="node").write(
        {"my app.ts": old, ".claude/harness.toml": rule(**NO_CONSOLE, fix="Log.")}
    )
    assert project.harness("check").returncode == 1
    assert project.harness("baseline").returncode == 0
    assert re.search(r"\nours my%20app.ts [0-9a-f]{8}-1\n", project.read(".claude/harness-baseline.txt"))
    assert project.after_edit("my app.ts", '\nconsole.log(\n  "old",\n);\n').silent

    again = project.after_edit("my app.ts", f"if (a) {old}{old}", tool_response={"originalFile": old})
    assert again.block.endswith("my app.ts:1:8: error [ours]\n  Not here.\n  Fix: Log.")
    assert project.harness("check").returncode == 1

    (project / "my app.ts").unlink()
    assert "only renamed or moved" in project.after_edit("src/my app.ts", old).block
    assert "0 added, 0 fixed" in project.harness("baseline").stdout
    assert project.harness("check").returncode == 0


def test_a_slow_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr(search, "PROCESS_SECONDS", 0.3)
    with pytest.raises(search.UnusableRuleError, match="did not finish"):
        search.by_pattern("[$A]", "javascript", "[" * 100_000 + "]" * 100_000)


def test_a_pattern_that_matches_within_its_own_matches_without_end_is_refused():
    with pytest.raises(search.UnusableRuleError, match="thousands of times"):
        search.by_pattern("[$A]", "javascript", "[" * 10_000 + "]" * 10_000)


def test_a_regex_that_is_slow_on_every_file_is_given_up(project, monkeypatch):
    project.write({".claude/harness.toml": rule(paths=["*.md"], regex="b"), "a.md": "a"})
    rules = TeamRules(Workspace.open(project.root, project.env))
    monkeypatch.setattr(time, "process_time", itertools.count(step=0.5).__next__)

    problems = [rules.check("a.md").problems for _ in range(8)]

    assert not any(problems[:6])
    assert "slow on file after file" in problems[-1]["ours"]


def test_no_rule_covers_a_file_of_the_harness(installed):
    project = installed("maven").write({".claude/commands/ship.md": "Theirs.\n"})
    project.write({".claude/harness.toml": rule(paths=["*"], regex=r"\A.")})

    report = project.run(".claude/hooks/harness", "check", "--format", "json").stdout

    shared = {"CLAUDE.md", "AGENTS.md", ".gitignore", ".gitattributes", ".claude/settings.json"}
    covered = {finding["path"] for finding in json.loads(report)["findings"]}
    assert covered == {*KINDS["maven"], *shared, ".claude/commands/ship.md"}


def test_the_search_that_windows_uses(monkeypatch):
    assert search.in_a_script("pattern", "b($A)", "python", "'한'; b(1)") == [(5, 9)]
    assert search.in_a_script("regex", "^b", "한\nb") == [(2, 3)]
    monkeypatch.setattr(search, "PROCESS_SECONDS", 0.2)
    with pytest.raises(search.UnusableRuleError, match="did not finish"):
        search.in_a_script("regex", "(a+)+$", "a" * 60 + "b")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"regex": "(a+)+$"}, "took more than 1 s"),
        ({"pattern": "a\nb"}, "Multiple AST nodes"),
        ({"pattern": "print("}, "bracket without a partner"),
    ],
)
def test_an_unusable_rule_is_reported_and_the_others_still_apply(project, fields, cause):
    rules = [rule(id="broken", language="python", **fields), rule(language="python", regex="b")]
    project.add_hooks(type="python").write({".claude/harness.toml": "\n".join(rules)})
    answer = project.after_edit("a.py", "a" * 60 + "b")
    assert "The rule broken" in answer.notice
    assert cause in answer.context
    assert "[ours]" in answer.block
