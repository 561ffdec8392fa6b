"""Crashes and second machines repeat no comment, roadmap entry or pull request."""

import signal

from tests.scaffolding.github.scenes import fix
from tests.support.client import structured

REFUSED = 500, {"message": "never arrived"}


def test_a_kill_between_any_two_writes(laptop, second_laptop, github):
    laptop.configure(level=3)
    second_laptop.project.git("pull", "-q")
    github.labels |= {"enhancement", "harness:triaged", "harness:attempted"}
    issue = github.open("Add totals")
    github.label(issue, "harness:approved", by="owner")
    kills = [
        ("POST /issues/1/comments", [structured(kind="feature")]),  # after the roadmap's push
        ("POST /issues/1/labels", [structured(kind="feature")]),
        ("POST /pulls", fix()),  # after the branch's push
        ("POST /issues/1/comments", []),
        ("POST /issues/1/labels", []),
        ("DELETE /issues/1/labels", []),
    ]

    for turn, (request, steps) in enumerate(kills):
        machine = (laptop, second_laptop)[turn % 2]
        github.on(request, lambda machine=machine: machine.kill() or REFUSED)
        assert len(machine.run("run", steps=steps, status=-signal.SIGKILL).requests) == len(steps)
    assert laptop.run("run").requests == []

    assert [comment.split()[3] for comment in github.comments(issue)] == ["triage", "pull-2"]
    assert [pull["title"] for pull in github.pulls] == ["Add the prices"]
    assert github.git("show", "harness/roadmap:ROADMAP.md").count("[#1]") == 1
    assert github.issues[issue]["labels"] == {"enhancement", "harness:triaged", "harness:attempted"}
    assert not list((laptop.folder / "tmp").glob("harness-*"))


def test_two_machines_that_comment_at_once_leave_one_comment(laptop, second_laptop, github):
    issue = github.open("Totals")
    github.on(
        "POST /issues/1/comments", lambda: second_laptop.run("run", steps=[structured(kind="bug")]) and None
    )

    laptop.run("run", steps=[structured(kind="question"), structured(files=[], words=[])])

    (comment,) = github.comments(issue)
    assert "**bug**" in comment
    assert github.issues[issue]["labels"] == {"bug", "harness:triaged"}


def test_two_machines_that_fix_at_once_open_one_pull_request(laptop, second_laptop, github):
    laptop.configure(level=2)
    second_laptop.project.git("pull", "-q")
    issue = github.open("Total is wrong", by="owner", labels=["bug", "harness:triaged"])
    github.on("POST /pulls", lambda: second_laptop.run("run") and None)

    assert "draft pull request #2" in laptop.run("run", steps=fix()).stdout

    assert github.writes.count("POST /pulls") == 2
    assert len(github.pulls) == len(github.comments(issue)) == 1


def test_someones_own_branch_is_neither_replaced_nor_proposed(laptop, github):
    laptop.configure(level=2)
    laptop.project.commit("work in progress").git("push", "-q", "origin", "HEAD:refs/heads/harness/issue-1")
    issue = github.open("Total is wrong", by="owner", labels=["bug", "harness:triaged"])

    laptop.run("run")

    assert "already holds someone's work" in github.comments(issue)[0]
    assert github.git("log", "-1", "--format=%s", "harness/issue-1") == "work in progress\n"
    assert not github.pulls


def test_a_roadmap_push_that_loses_a_race_keeps_both_entries(laptop, github):
    github.open("Coupons", labels=["enhancement"])
    laptop.project.write(
        {"ROADMAP.md": "# Plans\n\n## Requested features\n\n- [ ] [#7](x) Theirs\n"}
    ).commit()
    laptop.project.git("push", "-q", "origin", "HEAD:refs/heads/rival")
    hook = github.remote / "hooks/pre-receive"
    hook.write_text(
        f'#!/bin/sh\nrm "$0"\nenv -i git -C "{github.remote}" branch harness/roadmap rival\nexit 1\n'
    )
    hook.chmod(0o755)

    laptop.run("run")

    entries = github.git("show", "harness/roadmap:ROADMAP.md").splitlines()[-2:]
    assert [entry.split()[-1] for entry in entries] == ["Theirs", "Coupons"]
