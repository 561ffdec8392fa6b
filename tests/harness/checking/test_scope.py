import pytest

from runtime import scope


@pytest.mark.parametrize(
    "name",
    [
        "src/main/java/com/acme/Order.java",
        "src/main/kotlin/Order.kt",
        "src/main/java/com/acme/test/Exam.java",
        "src/main/java/com/acme/build/Plan.java",
        "src/main/java/com/acme/adapter/out/production/Line.java",
        "src/main/java/com/acme/generated/Report.java",
        "src/main/java/com/acme/src/test/java/Odd.java",
        "adapter/out/persistence/src/main/java/Row.java",
        "target/src/main/java/Goal.java",
        "services/build/api/src/main/java/Job.java",
        "src/backend/src/main/java/Order.java",
        "src/commonMain/kotlin/Order.kt",
        "src/latest/java/Order.java",
        "src/it/acme/Ordine.java",
        "src/com/acme/test/Exam.java",
        "Order.java",
    ],
)
def test_production_sources(tmp_path, name):
    assert scope.Scope(tmp_path).is_source(name)


@pytest.mark.parametrize(
    "name",
    [
        "src/test/java/OrderTest.java",
        "app/src/integrationTest/kotlin/OrderIT.kt",
        "src/integration-test/java/OrderIT.java",
        "src/testFixtures/java/Orders.java",
        "src/it/java/OrderIT.java",
        "src/jmh/java/Speed.java",
        "src/test/resources/sample/src/main/java/Order.java",
        "src/main/resources/archetype/src/main/java/Order.java",
        "test/com/acme/OrderTest.java",
        "src/main/generated/QOrder.java",
        "src/generated/java/QOrder.java",
        "build/openapi/src/main/java/Api.java",
        "app/target/generated-sources/annotations/Mapper.java",
        "out/production/Order.java",
        "buildSrc/src/main/kotlin/Versions.kt",
        "node_modules/native/android/src/main/java/Bridge.java",
        ".claude/worktrees/fix/src/main/java/Order.java",
        "src/main/java/legacy/Order.java",
        "build.gradle.kts",
    ],
)
def test_other_files(tmp_path, name):
    assert not scope.Scope(tmp_path, exclude=["**/legacy/**"]).is_source(name)


def test_in_another_layout_the_tests_are_those_beside_main(project):
    names = ["src/billing/main/a/test/Exam.java", "src/billing/test/a/BillShould.java"]
    project.write(dict.fromkeys(names, ""))
    assert list(filter(scope.Scope(project.root).is_source, names)) == names[:1]


def test_a_modules_build_folder_is_output(project):
    project.write({"app/build.gradle": ""})
    assert not scope.Scope(project.root).is_source("app/build/openapi/src/main/java/Api.java")


def test_listing_leaves_out_what_git_ignores_and_other_checkouts(project):
    project.write({".gitignore": "scratch/\n", "A.java": "", "scratch/B.java": ""}).commit()
    project.git("worktree", "add", "-q", "nested")
    project.write({"New.java": ""})
    assert scope.project_files(project.root) == [".gitignore", "A.java", "New.java"]
    assert scope.is_ignored(project.root, "scratch/B.java")
    assert not scope.is_ignored(project.root, "New.java")


def test_a_project_that_an_outer_repository_ignores_is_still_listed(project):
    project.write({".gitignore": "*\n", "work/A.java": ""}).commit()
    assert scope.project_files(project / "work") == ["A.java"]
    assert not scope.is_ignored(project / "work", "A.java")
