"""Files that the agent may not change: committed migrations, .env files and what the config adds."""

import os
import re
from pathlib import Path, PurePosixPath

from runtime import git, globs, layout
from runtime.files import text_or_nothing
from runtime.protection import flyway, liquibase
from runtime.workspace import Workspace

# No changeset file is this large, and an ordinary edit must not pay for reading one that is.
_LARGEST_CHANGELOG = 2_000_000
_ENV_NOT_IN_USE = (
    r"(?i)[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema|j2|jinja|bak|backup)(?:[._-]|$)"
)
# `.env.js` reads the settings, and `.env.md` explains them.
_CODE_OR_PROSE = (".js", ".mjs", ".cjs", ".ts", ".py", ".md")
_APPLIED = "Databases that have applied it would fail its checksum."


def refusal(workspace: Workspace, name: str, after: str | None = None, revision: str = "HEAD") -> str:
    """Why the project's file `name` may not come to hold `after` (None: not known), or "" if it may.

    Git is only asked about a file that looks like a migration.
    """
    protect = workspace.config.protect
    path = workspace.root / name
    if globs.matches(name, protect.allow):
        return ""
    if globs.matches(name, protect.paths):
        return f"{name} is protected by {layout.CONFIG} (protect.paths). Ask the user to make this change."
    if is_env_file(path.name) and not os.path.isdir(path):
        return (
            f"{name} holds local settings and secrets, so only the user changes it. "
            "Put new keys in .env.example, and tell the user which values to set."
        )
    # A deleted or emptied file no longer shows what it was; a caller that names a revision looks back.
    if looks_like_migration(path) or (revision != "HEAD" and name.endswith(liquibase.SUFFIXES)):
        return _migration_refusal(workspace, name, after, revision)
    return ""


def is_env_file(file_name: str) -> bool:
    named_so = file_name == ".env" or file_name.startswith(".env.")
    return named_so and not file_name.endswith(_CODE_OR_PROSE) and not re.search(_ENV_NOT_IN_USE, file_name)


def looks_like_migration(path: Path) -> bool:
    if flyway.is_versioned(path.name):
        return True
    if not path.name.endswith(liquibase.SUFFIXES):
        return False
    return liquibase.holds_changesets(path.name, text_or_nothing(path, _LARGEST_CHANGELOG))


def _migration_refusal(workspace: Workspace, name: str, after: str | None, revision: str) -> str:
    path = workspace.root / name
    before = _committed_text(path, revision)
    if before is None or (after is not None and _plain(after) == before):
        return ""
    if flyway.is_versioned(path.name):
        following = flyway.next_migration(path, workspace.root).relative_to(workspace.root).as_posix()
        return f"{name} is a committed Flyway migration. {_APPLIED} Leave it as it is and create {following}."
    if not liquibase.holds_changesets(name, before):
        return ""
    if not liquibase.is_named_as_master(name):
        return (
            f"{name} is a committed Liquibase changeset file. {_APPLIED} Leave it as it is, create "
            f"{PurePosixPath(name).with_name(_next_changeset_file(path))} "
            "and make sure that the master changelog includes it."
        )
    if after is None or liquibase.only_grows(before, after):
        return ""
    return (
        f"{name} holds committed Liquibase changesets. Leave them as they are and add a new one at the end."
    )


def _next_changeset_file(path: Path) -> str:
    """Follows the numbering of its folder: 001-init.xml, db.changelog-1.2.yaml, 20240131120000_add.xml."""
    numbered = re.match(r"(\D*)(\d+(?:[._]\d+)*)(?:([-_]+).*)?$", path.stem, re.ASCII)
    if not numbered:
        return f"<description>{path.suffix}"
    prefix, own, separator = numbered.groups()
    siblings = os.listdir(path.parent) if path.parent.is_dir() else []
    found = (re.match(re.escape(prefix) + r"(\d+(?:[._]\d+)*)", name, re.ASCII) for name in siblings)
    version = flyway.next_version([own, *(match[1] for match in found if match)])
    return f"{prefix}{version}{f'{separator}<description>' if separator else ''}{path.suffix}"


def _committed_text(path: Path, revision: str) -> str | None:
    top = git.top_level(path.parent)
    if top is None:
        return None
    blob = git.run(top, "cat-file", "blob", f"{revision}:{path.relative_to(top).as_posix()}")
    if blob is None:
        git.require_readable(top)
        return None
    return _plain(blob.decode("utf-8", "replace"))


def _plain(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n")
