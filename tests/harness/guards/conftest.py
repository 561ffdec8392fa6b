import json

import pytest

from runtime import dispatch
from tests.support.project import Answer, Project

MIGRATIONS = "src/main/resources/db/migration"
SHOP = {
    "build.gradle": "",
    "README.md": "Shop\n",
    ".gitignore": "build/\n.env\n",
    ".env": "KEY=1\n",
    ".env.example": "KEY=\n",
    "web/.env.example": "KEY=\n",
    "build/resources/main/db/migration/V1__init.sql": "create table orders (id int);\n",
    "scripts/wipe.sql": "-- start again\nDROP SCHEMA public CASCADE;\n",
    "scripts/seed.sql": "insert into notes values ('drop table orders');\n",
    f"{MIGRATIONS}/V1__init.sql": "create table orders (id int);\n",
    f"{MIGRATIONS}/R__views.sql": "create or replace view v as select 1;\n",
    "src/main/java/com/acme/Order.java": "class Order {}\n",
    "src/main/java/com/acme/Old.java": '@AllowViolation(rule = "typed-id", reason = "legacy") class Old {}',
    "src/test/java/com/acme/architecture/DddRules.java": "class DddRules {}\n",
    ".claude/harness.toml": "",
    ".claude/harness-baseline.txt": "typed-id com.acme.Order id\n",
    ".claude/settings.json": '{"hooks": {"Stop": []}, "model": "opus"}',
    ".claude/hooks/harness": "#!/bin/sh\n",
    ".claude/hooks/runtime/start.py": "",
    ".claude/hooks/runtime/__pycache__/start.pyc": "",
    ".claude/hooks/project.toml": '[project]\ntype = "java"\nbase_package = "com.acme"\n',
}


class Guard:
    """Puts tool calls to the hooks in process. No command is ever run."""

    def __init__(self, project):
        self.project = project

    def call(self, tool, tool_input, event="PreToolUse", cwd="."):
        payload = {
            "hook_event_name": event,
            "cwd": str(self.project / cwd),
            "tool_name": tool,
            "tool_input": tool_input,
        }
        answer = Answer(dispatch.respond(json.dumps(payload).encode(), self.project.root, self.project.env))
        assert "failed" not in answer.notice, tool_input
        return answer

    def shell(self, command, **options):
        return self.call("Bash", {"command": command}, **options)

    def write(self, name, content="changed\n", **options):
        return self.call("Write", {"file_path": str(self.project / name), "content": content}, **options)

    def edit(self, name, old, new):
        return self.call(
            "Edit", {"file_path": str(self.project / name), "old_string": old, "new_string": new}
        )


@pytest.fixture
def guard(project):
    return Guard(project)


@pytest.fixture(scope="session")
def shop(tmp_path_factory, base_env):
    """A Gradle project that no test changes, with V1 committed and V2 not."""
    project = Project(tmp_path_factory.mktemp("shop"), dict(base_env)).write(SHOP).write_script("gradlew", "")
    project.write({f"{MIGRATIONS}/V1__init.sql": "-- draft\n"}).commit().write(SHOP).commit()
    project.write({f"{MIGRATIONS}/V2__draft.sql": "select 1;\n"})
    (project / "schema.sql").symlink_to(f"{MIGRATIONS}/V1__init.sql")
    (project / "sql").symlink_to(MIGRATIONS)
    return Guard(project)
