from runtime.protection import approvals
from runtime.workspace import Workspace
from tests.support.client import bash, write

MIGRATION = "src/main/resources/db/migration/V1__orders.sql"


def test_the_client_obeys_refusals_and_questions(installed, client_in):
    project = installed("gradle")
    before = project.read(MIGRATION)
    exception = '@AllowViolation(rule = "typed-id", reason = "later") class Later {}\n'
    steps = [
        bash(f"echo '-- note' >> {MIGRATION}"),
        write(project / ".env", "KEY=1\n"),
        write(project / "Later.java", exception),
        bash("echo '// harness-allow no-console: later' > later.ts"),
        bash("echo 'gradle build' > passed.txt"),
    ]

    told = client_in(project).session(steps).told()

    assert "create src/main/resources/db/migration/V2__" in told[1]
    assert "only the user changes it" in told[2]
    assert "adds an exception to a rule in Later.java" in told[3]
    assert "adds an exception to a rule in later.ts" in told[4]
    assert project.read(MIGRATION) == before
    assert project.git("status", "--porcelain", "--", "*.java", "*.ts", "*.txt") == "?? passed.txt\n"
    assert not (project / ".env").exists()
    assert not approvals.is_approved(Workspace.open(project.root, project.env), "later.ts")
