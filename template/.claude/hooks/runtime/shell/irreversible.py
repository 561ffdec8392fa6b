"""Commands whose effect cannot be undone."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from runtime import git, windows
from runtime.shell import find, sql
from runtime.shell.changes import Change
from runtime.shell.command import Command, Options, git_call, options
from runtime.shell.launchers import KUBECTL_OPTIONS, docker_call
from runtime.shell.script import Script
from runtime.workspace import Workspace

_TEMPORARY = ("/tmp", "/var/tmp", "/var/folders", "/dev/shm")
_GRADLE_RESET = r"(?:\S*:)?(?:flywayClean|dropAll|liquibaseDropAll)"
_MAVEN_RESET = r"(?:org\.\w+:)?(?:flyway\S*:clean|liquibase\S*:dropAll)(?:@\S+)?"
_RAILS_RESET = r"db:(?:drop|reset|purge|truncate_all|schema:load|migrate:reset)(?::\w+)?"
# For each program, the operands that wipe a database.
_RESETS = {
    **dict.fromkeys(("gradle", "gradlew"), _GRADLE_RESET),
    **dict.fromkeys(("mvn", "mvnw"), _MAVEN_RESET),
    **dict.fromkeys(("rails", "rake"), _RAILS_RESET),
    **dict.fromkeys(("manage.py", "django-admin"), "flush|reset_db"),
    **dict.fromkeys(("sequelize", "sequelize-cli"), "db:drop|db:migrate:undo:all"),
    **dict.fromkeys(("mongo", "mongosh"), r"db\S*\.(?:dropDatabase\(\)|drop\(\)|deleteMany\(\{\}\));?"),
    "alembic": "downgrade base",
    "artisan": "migrate:(?:fresh|reset|refresh)|db:wipe",
    "diesel": "database reset",
    "dropdb": r"\S+$",
    "flyway": "clean",
    "heroku": "pg:reset",
    "liquibase": "dropAll|drop-all",
    "mix": r"ecto\.(?:drop|reset)",
    "mysqladmin": "drop",
    "pg_restore": "-c|--clean",
    "prisma": "migrate reset|--force-reset|--accept-data-loss",
    "redis-cli": "(?i:flushall|flushdb)",
    "sqlx": "database (?:reset|drop)",
    "supabase": "db reset",
    "typeorm": "schema:drop",
}
# For each program, the operands that take down what is hosted elsewhere.
_TEARDOWNS = {
    **dict.fromkeys(("terraform", "tofu", "terragrunt"), r"destroy|apply(?: \S+)* -destroy"),
    **dict.fromkeys(("pulumi", "cdk"), "destroy"),
    "aws": r"s3 rb|s3 rm(?: \S+)* --recursive",
    "gh": "^repo delete",
    "helm": "(?<!plugin )uninstall",
}
_KUBERNETES = {"ns|namespaces?": "namespace", "pvc?|persistentvolume(?:claim)?s?": "volume"}
_LASTING_BRANCH = r":?(?:refs/heads/)?(?:main|master|trunk|develop|release[/-].*)"
_RUNS_A_TOOL = ("python", "php", "yarn", "pnpm", "bun")


def effects(script: Script, workspace: Workspace) -> Iterator[str]:
    """What the script would destroy, each as the end of the sentence "This command ..."."""
    for change in script.changes:
        if change.kind == "remove" and change.recursive:
            yield _removal(change.by, change.word, workspace) or _emptying(change, workspace)
    for command in script.commands:
        if "--help" in command.arguments:
            continue
        yield _git(command) or _reset(command) or _teardown(command) or _containers(command)
        yield _find_delete(command, workspace)
        if statement := sql.destroying(command, script.budget):
            yield f"gives {statement} to {command.program}"


def _removal(command: Command, word: str, workspace: Workspace) -> str:
    given = command.path(word)
    if given is None:
        return ""
    # Removing a symlink leaves what it leads to.
    path = (
        Path(os.path.realpath(given))
        if word.endswith("/")
        else Path(os.path.realpath(given.parent), given.name)
    )
    checkouts = [git.top_level(root) or root for root in (workspace.root, workspace.home)]
    if workspace.root.is_relative_to(path) or any(path == top / ".git" for top in checkouts):
        return f"removes the repository ({word})"
    if any(path.is_relative_to(top) for top in checkouts):
        return ""
    # `../other` is the project's neighbour, even where the project itself lies in a temporary folder.
    cwd = Path(os.path.realpath(command.cwd or "/"))
    is_near = cwd.is_relative_to(checkouts[0]) or (
        cwd in checkouts[0].parents and _is_temporary(cwd, workspace)
    )
    if _is_temporary(path, workspace) and (os.path.isabs(windows.native(word)) or not is_near):
        return ""
    return f"removes {path}, which is outside the repository"


def _is_temporary(path: Path, workspace: Workspace) -> bool:
    env = workspace.env
    home = Path(os.path.realpath(windows.native(env.get("HOME") or "~")))
    names = map(windows.native, filter(None, (*_TEMPORARY, env.get("TMPDIR"), env.get("TEMP"))))
    folders = (folder for name in names if (folder := Path(os.path.realpath(name))) in path.parents)
    return any(folder.is_relative_to(home) or not path.is_relative_to(home) for folder in folders)


def _emptying(change: Change, workspace: Workspace) -> str:
    patterns = (pattern.rstrip("/") for pattern in change.by.globs)
    folders = (
        change.by.path(pattern[:-1] or ".") for pattern in patterns if os.path.basename(pattern) == "*"
    )
    emptied = any(folder and Path(os.path.realpath(folder)) == workspace.root for folder in folders)
    return "removes everything in the repository" if emptied else ""


def _find_delete(command: Command, workspace: Workspace) -> str:
    starts = find.emptied(command) if command.program == "find" else ()
    return next(filter(None, (_removal(command, start, workspace) for start in starts)), "")


def _git(command: Command) -> str:
    if command.program != "git":
        return ""
    call = git_call(command)
    found = options(call.arguments, "-e -o --exclude --push-option")
    if found.has("-n", "--dry-run", "-h"):
        return ""
    if call.program == "reset" and found.has("--hard"):
        return "discards uncommitted work (git reset --hard)"
    if call.program == "clean" and found.has("-f", "--force"):
        return "deletes untracked files (git clean -f)"
    if call.program in ("checkout", "switch") and found.has("-f", "--force", "--discard-changes"):
        return "" if "--" in call.arguments else f"discards uncommitted work (git {call.program} --force)"
    if (subcommand := " ".join(call.words[:2])) in ("stash clear", "reflog expire"):
        return f"drops what git keeps for recovery (git {subcommand})"
    if subcommand == "worktree remove" and found.has("-f", "--force") and _has_work(call, found.operands[-1]):
        return "discards uncommitted work (git worktree remove --force)"
    if call.program in ("filter-repo", "filter-branch") and not found.has("--analyze"):
        return f"rewrites the whole history (git {call.program})"
    return _push(found) if call.program == "push" else ""


def _has_work(call: Command, word: str) -> bool:
    worktree = call.path(word)
    return bool(worktree and os.path.isfile(worktree / ".git") and git.run(worktree, "status", "--porcelain"))


def _push(found: Options) -> str:
    forced = found.has("-f", "--force", "--force-with-lease", "--mirror")
    if forced or any(word.startswith("+") for word in found.operands):
        return "overwrites history on the remote (a forced push)"
    # Deleting a branch that has been merged is everyday work.
    deleted = (word for word in found.operands[1:] if word.startswith(":") or found.has("-d", "--delete"))
    lasting = next((word for word in deleted if re.fullmatch(_LASTING_BRANCH, word)), "")
    return lasting and f"deletes {lasting.lstrip(':')} on the remote"


def _reset(command: Command) -> str:
    if command.program.startswith(_RUNS_A_TOOL):
        command = command._replace(words=command.arguments)
    program = command.program.partition("@")[0]
    if program not in _RESETS or "--dry-run" in command.arguments:
        return ""
    words = command.arguments
    if program in ("gradle", "gradlew"):
        found = options(words, "-x -P -D --exclude-task --task --tests")
        words = () if found.has("-m") else tuple(found.operands)
    reset = _found_in(words, _RESETS[program])
    return reset and f"wipes a database ({program} {reset})"


def _teardown(command: Command) -> str:
    if command.program not in _TEARDOWNS or {"--dry-run", "--dryrun", "-help", "-h"} & {*command.arguments}:
        return ""
    teardown = _found_in(command.arguments, _TEARDOWNS[command.program])
    return teardown and f"takes down what is hosted elsewhere ({command.program} {teardown})"


def _found_in(words: tuple[str, ...], pattern: str) -> str:
    found = re.search(rf"(?<!\S)(?:{pattern})(?!\S)", " ".join(words))
    return found[0] if found else ""


def _containers(command: Command) -> str:
    if command.program in ("kubectl", "oc"):
        found = options(command.arguments, KUBECTL_OPTIONS)
        dry = found.has("--dry-run") and found.value("--dry-run") != "none"
        for kinds, what in _KUBERNETES.items():
            if not dry and re.match(rf"delete (?:\w+,)*(?:{kinds})(?:[ ,/]|$)", " ".join(found.operands)):
                return f"deletes a Kubernetes {what} and everything in it"
    if command.program in ("docker", "podman", "docker-compose", "podman-compose"):
        words = docker_call(command)
        with_volumes = options(words).has("-v", "--volumes") and "--volumes=false" not in words
        removes = words[:2] in (["volume", "rm"], ["volume", "remove"], ["volume", "prune"])
        takes_along = words[:2] in (["compose", "down"], ["system", "prune"]) and with_volumes
        if (removes or takes_along) and "--dry-run" not in command.arguments:
            return "removes Docker volumes and the data in them"
    return ""
