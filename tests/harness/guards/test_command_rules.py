import pytest

BUILDS = ("backend/mvnw", "backend/api/pom.xml", "app/gradlew", "app/plugin/pom.xml", "plain/pom.xml")


@pytest.mark.parametrize(
    ("cwd", "command", "right"),
    [
        ("backend", "mvn -q test -Dtest='A#b c' -pl api", "./mvnw -q test '-Dtest=A#b c' -pl api"),
        (".", "cd backend/api && mvn verify", "../mvnw verify"),
        (".", "mvn -f backend/api/pom.xml test", "./backend/mvnw -f backend/api/pom.xml test"),
        (".", "gradle -p app build", "./app/gradlew -p app build"),
        ("app", "mvn clean install", "./gradlew clean build"),
        ("app", "mvn site", "./gradlew <task>"),
        ("backend", "gradle build", "./mvnw package"),
        (".", "mvn test", ""),
        ("plain", "mvn test", ""),
        ("app/plugin", "mvn test", ""),
        ("backend", "cd ../plain && mvn test", ""),
        ("backend", "tools/mvn test", ""),
    ],
)
def test_the_wrapper_of_the_folder_is_named(guard, cwd, command, right):
    for name in BUILDS:
        guard.project.write_script(name, "")
    assert guard.shell(command, cwd=cwd).block.partition("Run: ")[2] == right


def test_a_broken_wrapper_can_be_mended_or_run(guard):
    guard.project.write({"gradlew": "", "gradle/wrapper/gradle-wrapper.properties": ""})

    assert guard.shell("gradle wrapper").silent
    assert guard.shell("gradle test").block.endswith("Run: sh ./gradlew test")


def test_a_large_sql_file_is_named_as_unchecked(guard):
    guard.project.write({"dump.sql": "select 1;\n" * 200_000})
    assert "did not check the SQL in dump.sql" in guard.shell("psql < dump.sql").notice


def test_emptying_the_repository_goes_to_the_user(guard):
    guard.project.write({"src/a.py": "", "README.md": ""})
    assert "everything in the repository" in guard.shell("rm -rf ./*").ask


@pytest.mark.parametrize(
    ("pattern", "command", "forbidden"),
    [
        ("npm", "cd web && /usr/bin/npm ci", True),
        ("npm", "echo npm; pnpm install", False),
        ("sudo", "sudo ls", True),
        ("npm install", "npm --silent install left-pad", True),
        ("npm install", "npm run install", False),
        ("pip install", "python3 -m pip install x", True),
        ("git push", "bash -c 'git -C web push origin'", True),
        ("git push", "git stash push; git commit -m push", False),
        ("git commit --no-verify", "git commit -m x --no-verify", True),
        ("git commit --no-verify", "git commit -m 'no --no-verify'", False),
        ("git commit -n", "git commit -anm x", True),
        ("kubectl --context prod*", "kubectl get pods --context=production", True),
        ("kubectl --context prod*", "kubectl --context dev get pods", False),
        ("./gradlew publish*", "./gradlew clean :lib:publishAll", True),
        ("terraform apply", "terraform plan", False),
    ],
)
def test_forbidden_commands(guard, pattern, command, forbidden):
    config = f'[[forbidden_commands]]\ncommand = "{pattern}"\nmessage = "Not here."\n'
    guard.project.write({".claude/harness.toml": config})
    assert guard.shell(command).block == (f"This project forbids `{pattern}`: Not here." if forbidden else "")


def test_a_forbidden_command_can_ask_and_a_bad_entry_is_reported(guard):
    entries = '{command = "helm", message = "Live.", decision = "ask"}, {command = " ", message = "x"}'
    guard.project.write({".claude/harness.toml": f"forbidden_commands = [{entries}]"})
    answer = guard.shell("helm list")

    assert "Live." in answer.ask
    assert "forbidden_commands[2]: command and message must not be blank" in answer.notice
