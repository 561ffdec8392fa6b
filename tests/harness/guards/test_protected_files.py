import time

import pytest

from runtime.protection import protected
from runtime.workspace import Workspace
from tests.support.project import Project

M = "src/main/resources/db/migration"
V1 = f"{M}/V1__init.sql"
XML = '<?xml version="1.0"?>\n<!-- <include file="x"/> -->\n<databaseChangeLog>\n{}\n</databaseChangeLog>\n'
CHANGESET = '<changeSet id="1" author="a"><sql>select 1</sql></changeSet>'


@pytest.mark.parametrize(
    ("committed", "uncommitted", "following"),
    [
        (["V1__a", "V7__b"], [], "V8"),
        (["V9__a", "V10__b"], ["V11__c"], "V12"),
        (["V001__a", "V007__b"], [], "V008"),
        (["V1_1__a", "V1_2__b"], [], "V1_3"),
        (["V1.9.0__a", "V2.1.0__b"], [], "V2.1.1"),
        (["V20990101120000__a"], [], "V20990101120001"),
        (["V20200131_07__a"], [], "V%Y%m%d_01"),
        (["2023/V1__a", "2024/V5__b"], [], "2023/V6"),
        (["mysql/V1__a", "common/V2__b", "h2/V9__c"], [], "mysql/V3"),
    ],
)
def test_the_refusal_names_the_next_version(guard, committed, uncommitted, following):
    guard.project.write({f"api/{M}/{name}.sql": "select 1;" for name in committed}).commit()
    guard.project.write({f"api/{M}/{name}.sql": "" for name in uncommitted})

    expected = f"create api/{M}/{time.strftime(following)}__<description>.sql"
    assert expected in guard.write(f"api/{M}/{committed[0]}.sql").block


def test_a_timestamp_is_followed_by_the_present(guard):
    guard.project.write({"db/V2020.01.31.1200__a.sql": ""}).commit()
    started = time.strftime("%Y.%m.%d.%H%M")

    version = guard.write("db/V2020.01.31.1200__a.sql").block.split("create db/V")[1].split("__")[0]
    assert started <= version <= time.strftime("%Y.%m.%d.%H%M")


def test_java_migrations_take_a_number_too(guard):
    guard.project.write({V1: "", "src/main/java/db/migration/V2__Fill.java": ""}).commit()
    assert "V3__" in guard.write(V1).block


@pytest.mark.parametrize(
    "name", [V1, "schema.sql", "sql/V1__init.sql", ".env", ".env.local", "web/.env.prod"]
)
def test_protected(shop, name):
    assert shop.write(name).block
    assert shop.edit(name, "a", "b").block


@pytest.mark.parametrize(
    "name",
    [
        *(f"{M}/{name}.sql" for name in ("V2__draft", "V3__new", "R__views", "afterMigrate")),
        *(f".env.{ending}" for ending in ("example", "sample", "template", "local.example")),
        *(".envrc", "src/env.ts", ".env.d.ts", "build/resources/main/db/migration/V1__init.sql", "../.env"),
    ],
)
def test_free(shop, name):
    assert shop.write(name).silent


def test_a_migration_is_protected_from_its_commit_on(guard):
    project = guard.project.write({V1: "\ufeffselect 1;\r\n"})
    assert guard.write(V1).silent
    project.git("init", "-q")
    project.git("add", "-A")
    assert guard.write(V1).silent
    project.commit()
    assert guard.write(V1).block

    (project / V1).unlink()
    assert guard.write(V1).block
    assert guard.write(V1, "select 1;\n").silent


def test_in_a_git_subdirectory_and_a_worktree_with_odd_names(guard, tmp_path):
    outer, name = guard.project, "모듈 [1]/db/V1__초기 설정.sql"
    outer.write({f"my shop/{name}": b"-- caf\xe9\n"}).commit()
    outer.git("worktree", "add", "-q", str(tmp_path / "tree"))
    guard.project = Project(outer / "my shop", outer.env)

    for root in (guard.project.root, tmp_path / "tree/my shop"):
        assert "create 모듈 [1]/db/V2__" in guard.write(root / name).block
        assert guard.shell("rm '모듈 [1]'/db/V*", cwd=root).block
        assert guard.shell("rm -r ../docs build", cwd=root).silent
        assert "removes the repository" in guard.shell("rm -r ..", cwd=root).ask


def test_liquibase_files_are_told_apart_by_content(guard):
    changesets = {
        "db/001-init.xml": "\ufeff" + XML.format(CHANGESET).replace("\n", "\r\n"),
        "db/002-master-data.yaml": "databaseChangeLog:\n  - changeSet:\n      id: 1\n",
        "db/003-more.json": '{"databaseChangeLog": [{"changeSet": {"id": "1"}}]}',
        "db/004-last.sql": "--liquibase formatted sql\n\n--changeset a:1\nselect 1;\n",
    }
    others = {
        "db/all.xml": XML.format('<includeAll path="db"/>'),
        "db/mixed.xml": XML.format(f'{CHANGESET}<include file="001-init.xml"/>'),
        "db/all.yaml": "databaseChangeLog:\n  # - changeSet:\n  - include:\n      file: a.yaml\n",
        "db/all.json": '{"databaseChangeLog": [{"include": {"file": "a.json"}}]}',
        "db/views.sql": "--liquibase formatted sql\n--changeset a:1 runOnChange:true\nselect 1;\n",
        "db/plain.sql": "-- changeset notes\nselect 1;\n",
        "docs/sample.xml": f"<doc><databaseChangeLog>{CHANGESET}</databaseChangeLog></doc>",
    }
    guard.project.write(changesets | others).commit().write({"db/new.xml": XML.format(CHANGESET)})

    for name in changesets:
        assert "create db/005-<description>." in guard.write(name).block
        assert guard.shell(f"rm {name}").block
    for name in (*others, "db/new.xml"):
        assert guard.write(name).silent, name
    assert guard.shell("rm -r db").block


def test_a_master_changelog_that_holds_its_changesets_can_only_grow(guard):
    name = "db/db.changelog-master.xml"
    guard.project.write({name: XML.format(CHANGESET)}).commit()

    assert guard.edit(name, "</databaseChangeLog>", '<changeSet id="2"/></databaseChangeLog>').silent
    assert "add a new one at the end" in guard.edit(name, "select 1", "select 2").block


def test_a_deletion_that_was_committed_is_seen_from_an_earlier_commit(project):
    first = project.write({"db/1.xml": XML.format(CHANGESET)}).commit().git("rev-parse", "HEAD").strip()
    project.git("rm", "-q", "db/1.xml")
    workspace = Workspace.open(project.commit().root, project.env)

    assert "Liquibase" in protected.refusal(workspace, "db/1.xml", "", revision=first)


def test_the_paths_are_configurable_both_ways(guard):
    config = '[protect]\npaths = ["api/generated/", "*.lock"]\nallow = [".env.test", "src/test/**"]\n'
    files = {".claude/harness.toml": config, "api/generated/a.ts": "", "src/test/V1__a.sql": ""}
    guard.project.write(files).commit()

    assert "protect.paths" in guard.write("api/generated/new.ts").block
    assert guard.shell("rm -r api").block
    assert guard.shell("echo > web/yarn.lock").block
    assert guard.write(".env.test").silent
    assert guard.shell("rm src/test/V1__a.sql").silent


def test_a_virtual_environment_named_env_is_no_env_file(guard):
    guard.project.write({".env/bin/python": ""})
    assert guard.shell("rm -rf .env").silent
