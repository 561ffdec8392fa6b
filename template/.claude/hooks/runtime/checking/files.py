"""Checks a few files, at a cost that does not depend on the size of the project."""

from collections.abc import Iterable, Iterator

from runtime import baseline, scope
from runtime.checking import engine
from runtime.errors import describe
from runtime.index import Index
from runtime.model.project import Project
from runtime.outcome import Outcome, merged, not_checked
from runtime.workspace import Workspace

_MOST_PATHS = 100


def check_sources(names: Iterable[str], index: Index, workspace: Workspace) -> Iterator[Outcome]:
    """The DDD rules on each file. One that cannot be checked costs the others nothing."""
    project = Project(index, workspace.config)
    for name in names:
        try:
            file = index.file(name)
            findings = tuple(engine.check(file, project))
            yield Outcome(findings, frozenset([name]), modelled=engine.is_modelled(file, project))
        except ImportError:
            raise
        except Exception as error:
            yield not_checked(name, describe(error))


def check_edited_source(name: str, workspace: Workspace) -> Outcome:
    index = Index(workspace, edited=name)
    locator = index.locator
    if not locator.header(name):
        return not_checked(name, locator.unreadable[name]) if name in locator.unreadable else Outcome()
    outcome = merged(check_sources([name], index, workspace))
    if locator.listing is not None or outcome.problems:
        return outcome
    # The quick look misses a source tree that is new, and cannot tell whether git ignores a new file.
    new = locator.unsurveyed - {name}
    misled = new and baseline.new_among(outcome.findings, workspace) and _any_ignored(new, workspace)
    base_package = workspace.config.project.base_package
    if misled or (_imports_unknown_code(name, index, base_package) and locator.may_miss_a_tree()):
        if name not in locator.survey():
            return Outcome()
        return merged(check_sources([name], Index(workspace, locator), workspace))
    return outcome


def _any_ignored(names: set[str], workspace: Workspace) -> bool:
    """Also true for more names than a command line is sure to hold."""
    return len(names) > _MOST_PATHS or not names.issubset(scope.project_files(workspace.root, *names))


def _imports_unknown_code(name: str, index: Index, base_package: str) -> bool:
    file = index.file(name)
    own = (base_package or ".".join(file.package.split(".")[:2])) + "."
    return any(one.name.startswith(own) and not index.may_hold(one.name) for one in file.imports)
