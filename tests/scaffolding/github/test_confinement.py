"""What an unattended change may not be, and what its code may not see."""

from types import SimpleNamespace

import pytest

from runtime.workspace import Workspace
from scaffolder.github import environment, review
from scaffolder.github.store import Entry


@pytest.mark.parametrize(
    ("name", "mode", "reason"),
    [
        ("api/app.py", "100644", None),
        ("web/app.py", "100644", "lies outside the project"),
        ("api/app.py", "120000", "is a symlink or a submodule"),
        ("api/vendor", "160000", "is a symlink or a submodule"),
    ],
)
def test_a_change_stays_among_the_projects_plain_files(project, name, mode, reason):
    trees = {"base": {}, "changed": {name: Entry(mode, "blob")}}
    store = SimpleNamespace(base="base", files=trees.get, read=lambda entry: "x = 1" if entry else "")
    job = SimpleNamespace(store=store, prefix="api/")
    found = review.objection(job, Workspace.open(project.root, project.env), "changed")
    assert found == (reason and (name, reason))


def test_a_secret_under_a_harmless_name_is_withheld_from_the_checks(tmp_path):
    env = {"DATABASE_URL": "postgres://shop:sesame@db/shop", "CACHE_URL": "redis://cache"}
    assert environment.for_checks(env, tmp_path, []).keys() & env.keys() == {"CACHE_URL"}
