import json
import random
import subprocess
from pathlib import Path

import pytest

from runtime.shell import budget, script
from tests.support import CASES
from tests.support.programs import need

MIGRATIONS = "src/main/resources/db/migration"
V1 = f"{MIGRATIONS}/V1__init.sql"
LABELLED = json.loads((CASES / "shell.json").read_bytes())


def table():
    expected = ""
    for line in Path(__file__).with_name("commands.txt").read_text(encoding="utf-8").splitlines()[2:]:
        if line.startswith(("[silent]", "[deny]", "[ask]")):
            expected = line[1 : line.index("]")]
        elif line:
            yield line.replace("<M>", MIGRATIONS).replace("<V1>", V1).replace("⏎", "\n"), expected


def verdict(answer):
    return "deny" if answer.block else "ask" if answer.ask else answer.raw or "silent"


@pytest.mark.parametrize(
    ("command", "expected"),
    [*table(), *((case["command"], "deny" if case["blocked"] else "silent") for case in LABELLED)],
)
def test_command(shop, command, expected):
    assert verdict(shop.shell(command)) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (r"Get-Content <V1> | Select-Object -First 5", "silent"),
        (r"Remove-Item -Recurse -Force .\build", "silent"),
        (r"Remove-Item <V1> -WhatIf", "silent"),
        (r"Copy-Item <V1> -Destination $env:TEMP\old.sql", "silent"),
        (r".\gradlew.bat test; Write-Output 'gradle test'", "silent"),
        ("Set-Content notes.md @'\r\nit's\r\ngradle test\r\n'@", "silent"),
        (r"Remove-Item .\<V1>", "deny"),
        (r'del -LiteralPath "<V1>" -ErrorAction SilentlyContinue', "deny"),
        (r"Remove-Item README.md, <V1>", "deny"),
        (r"Set-Location src\main; Remove-Item resources -r", "deny"),
        (r"$file = '<V1>'; Set-Content -Path $file -Value 'x'", "deny"),
        (r"'KEY=2' | Out-File -Append .env", "deny"),
        (r"Rename-Item <V1> old.sql", "deny"),
        (r"& gradle.bat test", "deny"),
        (r"if (Test-Path .env) { Remove-Item .env } else { 'none' }", "deny"),
        (r"try { gradle test } catch { exit 1 }", "deny"),
        (r"Get-ChildItem | Where-Object { $_.Length -gt 5 } | ForEach-Object { $_.Name } # (it's)", "silent"),
        (r"foreach ($f in (Get-ChildItem *.log)) { Remove-Item $f }; @{a = 1}.a", "silent"),
        (r"Remove-Item -Recurse (Join-Path $env:TEMP 'x')", "silent"),
        (r"Remove-Item -Recurse -Force ..\other", "ask"),
        ("git reset `\r\n --hard", "ask"),
    ],
)
def test_powershell(shop, command, expected):
    command = command.replace("<V1>", V1.replace("/", "\\"))
    assert verdict(shop.call("PowerShell", {"command": command})) == expected


def test_the_files_of_a_clone_inside_the_project_are_not_protected(guard):
    type(guard.project)(guard.project / "clone", guard.project.env).write({V1: "--", ".env": ""}).commit()
    assert guard.shell("rm -rf clone").silent


def test_removing_a_worktree_by_force_asks_only_if_work_would_be_lost(guard):
    guard.project.write({"README.md": ""}).commit().git("worktree", "add", "-q", "trees/fix")
    assert guard.shell("git worktree remove --force trees/fix").silent

    guard.project.write({"trees/fix/New.java": ""})
    assert "discards uncommitted work" in guard.shell("git worktree remove --force trees/fix").ask
    assert guard.shell("git worktree remove trees/fix").silent


def test_a_script_lists_what_runs_where_and_what_changes(tmp_path):
    found = script.read("cd 'a b' && curl -s x | sudo tee out > log", tmp_path, {})

    assert [command.program for command in found.commands] == ["cd", "curl", "sudo", "tee"]
    assert found.commands[-1].piped_from.words == ("curl", "-s", "x")
    assert [change.path for change in found.changes] == [tmp_path / "a b/log", tmp_path / "a b/out"]


@pytest.mark.parametrize(
    "words",
    [
        r"""a\ b 'c d'"e f" "" "\$x \a \"" $'a\tb' 한글""",
        '$A "$A" ${A}x "${A% *}" ${A#* } $E "$E" ${E:-none} "${L[@]}" "${L[1]}" "${L[*]}"',
        "{a,b}{1..3} x{,.bak} {a,{b,c}}d '{a,b}' {} {08..10} ~ ~/x '~' a~",
        "* .h* */*.sql d*/ 'd 1'/V? \"d 1\"/[UV]1* '*' none* \\[x\\]*",
        '$(echo a b) "$(echo a b)" "x\n $A\n" `pwd` $(basename a/b) con\\\ntinued',
        '"$(cat <<EOF\n"$A" \\$A it\'s \\"\n EOF\nEOF\n)" "$(cat <<\'EOF\'\n$A\nEOF\n)"',
    ],
)
def test_words_are_expanded_as_bash_expands_them(project, words):
    project.write({"d 1/V1.sql": "", "d 1/V2": "", ".hidden": "", "[x].md": ""})
    line = f"A='one two'; E=; L=(x 'y z'); printf '%s\\0' {words}"

    printed = project.run(need("bash"), "-c", line).stdout.split("\0")[:-1]
    assert list(script.read(line, project.root, project.env).commands[-1].words[2:]) == printed


def test_ordinary_calls_start_no_process(shop, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command))
    for command in ("./gradlew test | tail", "rm -rf build web", f"cat {V1} > out.txt", "git checkout -- ."):
        assert shop.shell(command).silent
    for name in ("src/main/java/com/acme/Order.java", "scripts/seed.sql", "pom.xml"):
        assert shop.write(name).silent
    assert started == []


def test_truncated_and_mutated_commands_get_an_answer(shop):
    chance = random.Random(7)
    commands = [command for command, _ in table()]
    pieces = [*"\"'`$(){}[]<>|&;\\\n*~=- \0\ud800한²", "<<", "$(", "${", " -- ", "\r\n", "x" * 300]
    for _ in range(2500):
        command = chance.choice(commands)
        cut, other = (chance.randrange(len(command) + 1) for _ in range(2))
        command = chance.choice(
            [
                command[:cut],
                command[:cut] + command[other:],
                command[:cut] + chance.choice(pieces) + command[cut:],
                command[:cut] + chance.choice(commands)[other:],
            ]
        )
        answer = shop.call(chance.choice(["Bash", "Bash", "Bash", "PowerShell"]), {"command": command})
        assert not answer.notice or "did not check" in answer.notice, command


@pytest.mark.parametrize(
    ("command", "left_out"),
    [
        pytest.param("echo " + "x" * budget.LARGEST_COMMAND, "longer than 200,000 characters", id="size"),
        pytest.param("echo " + "$(echo " * 3000 + ")" * 3000, "levels deep", id="substitutions"),
        pytest.param("( " * 5000 + "ls" + " )" * 5000, "levels deep", id="subshells"),
        pytest.param("echo " + "$(echo " * 100 + ")" * 100, "more than 40 levels", id="fewer substitutions"),
        pytest.param("a=(" * 30_000, "levels deep", id="open arrays"),
        pytest.param("echo $((ls) | wc)", "could not parse", id="grammar"),
        pytest.param("f() { f; f; }; f", "steps", id="recursion"),
        pytest.param("sudo " * 3000 + "ls", "start one another", id="launchers"),
        pytest.param("true && " * 9000 + "ls", "steps", id="chain"),
        pytest.param("rm " + "{a,b}" * 40, "braces", id="braces"),
        pytest.param("rm " + "*/../" * 12 + "x", "files that it reaches", id="glob"),
    ],
)
def test_past_a_limit_the_answer_says_what_was_not_checked(shop, command, left_out):
    answer = shop.shell(command)

    assert left_out in answer.notice
    assert left_out in answer.context
    assert verdict(answer) not in ("deny", "ask")


@pytest.mark.parametrize(
    "before",
    [
        pytest.param("true && " * 1500, id="long chain"),
        pytest.param("cat > big.txt <<'EOF'\n" + "a line of text\n" * 10_000 + "EOF\n", id="large heredoc"),
        pytest.param("a=xx; " + "a=$a$a; " * 60, id="doubling variable"),
    ],
)
def test_large_commands_within_the_limits_are_checked(shop, before):
    assert "V3__" in shop.shell(f"{before}rm {V1}").block
