"""The guard's own files, and the changes to any file that weaken it."""

import json
import re
from collections import Counter

from runtime import layout, scope
from runtime.workspace import Workspace

_ROLES = {
    layout.CONFIG: "the harness config",
    layout.LOCAL_CONFIG: "the personal harness config",
    layout.BASELINE: "the baseline of accepted findings",
    layout.SNAPSHOT: "the list of sources whose findings are old",
    layout.SETTINGS: "the hook wiring",
    layout.LOCAL_SETTINGS: "the hook wiring",
}
_ARCHUNIT = r"(?:.*/)?(?:src/test/(?:java|kotlin)|test)/{package}/architecture/.+"
_ANNOTATION = r"""
    @ (?: \w+: )? (?: [\w.]+\. )? AllowViolation \s*    # perhaps with a Kotlin target and a package
    \( (?: "(?: \\. | [^"\\] ){0,999}" | [^")@] ){0,999} \)
"""
_LITERAL_OR_COMMENT = r"""
      (?s: "{3} .*? "{3} | /\* .*? (?: \*/ | \Z ) ) | //.*
    | "(?: \\. | [^"\\\n] )*" | '(?: \\. | [^'\\\n] )'
"""
_COMMENT = r"harness-allow\s+[\w-]+\s*:\s*\S.*"
_PROSE = (".md", ".mdx", ".rst", ".adoc", ".txt")


def role(workspace: Workspace, name: str) -> str:
    """What the project's file `name` is to the guard, or "" for any other file."""
    if name in _ROLES:
        return _ROLES[name]
    if f"{name}/".startswith(f"{layout.HOOKS}/"):
        return "" if "__pycache__" in name or name.endswith(".DS_Store") else "the hooks"
    package = workspace.config.project.base_package.replace(".", "/")
    if (
        package
        and "/architecture/" in name
        and re.fullmatch(_ARCHUNIT.format(package=re.escape(package)), name)
    ):
        return "the ArchUnit rules"
    return ""


def places(workspace: Workspace) -> list[str]:
    """The files and folders that an update or an uninstall may touch."""
    package = workspace.config.project.base_package.replace(".", "/")
    patterns = (f"{module}src/test/*/{package}/architecture" for module in ("", "*/", "*/*/") if package)
    rules = (folder for pattern in patterns for folder in workspace.root.glob(pattern))
    return [*_ROLES, layout.HOOKS, *(folder.relative_to(workspace.root).as_posix() for folder in rules)]


def weakening(workspace: Workspace, name: str, before: str, after: str | None) -> str:
    """What the user must approve when `name` goes from `before` to `after` (None: not known), or ""."""
    if after == before and before:
        return ""
    if name in (layout.SETTINGS, layout.LOCAL_SETTINGS) and after is not None:
        same = _wiring(before) == _wiring(after)
        return "" if same else f"changes the hook wiring ({name})"
    if what := role(workspace, name):
        return f"changes {what} ({name})"
    added = new_exceptions(name, before, after or "")
    return f"adds an exception to a rule in {name}: {added[0]}" if added else ""


def new_exceptions(name: str, before: str, after: str) -> list[str]:
    """The exceptions that `after` has beyond those of `before`. Moving or reformatting one adds none."""
    written = _exceptions(name, after)
    old = Counter(map(_without_spaces, _exceptions(name, before) if written else ()))
    added = Counter(map(_without_spaces, written)) - old
    return [" ".join(text.split()) for text in written if _without_spaces(text) in added]


def _exceptions(name: str, text: str) -> list[str]:
    found: list[str] = []
    if "AllowViolation" in text and name.endswith(scope.SOURCE_SUFFIXES):
        found += filter(None, re.findall(f"({_ANNOTATION})|{_LITERAL_OR_COMMENT}", text, re.VERBOSE))
    if "harness-allow" in text and not name.endswith(_PROSE):
        found += re.findall(_COMMENT, text)
    return found


def _without_spaces(text: str) -> str:
    return re.sub(r'\s+|"\s*\+\s*"', "", text)


def _wiring(text: str) -> object:
    """The part of a settings file that decides whether the hooks run."""
    try:
        settings = json.loads(text.removeprefix("\ufeff").strip() or "{}")
        switches = {
            key: value for key, value in settings.get("env", {}).items() if key.startswith("HARNESS_")
        }
    except (ValueError, AttributeError, RecursionError):
        return text  # Claude Code runs no hook of a file that it cannot read
    return settings.get("hooks") or {}, bool(settings.get("disableAllHooks")), switches
