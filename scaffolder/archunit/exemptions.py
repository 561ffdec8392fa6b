"""Keeps a build's linters off our sources. No Java suits every team's style, so this is said in the build."""

import re
from typing import NamedTuple

from scaffolder.archunit import gradle, maven, pom
from scaffolder.archunit.edits import Draft, Edit
from scaffolder.archunit.survey import Survey

_FILES = ("**/DddArchitectureTest.java", "**/architecture/ddd/**", "**/shared/ddd/**")
_GATE_PATHS = ".*/architecture/(ddd/.*|DddArchitectureTest.java)"
_COMMENT = "The DDD markers and rules keep a style of their own."
_CHECKSTYLE, _PROPERTY = "maven-checkstyle-plugin", "checkstyle.excludes"
_ERROR_PRONE = r"-Xplugin:ErrorProne(?![^<]*-XepExcludedPaths:)"
_PLAIN_PARENTS = ("spring-boot-starter-parent", "micronaut-parent", "oss-parent")


class _List(NamedTuple):
    """Where a Maven plugin is told what to leave out."""

    plugin: str
    path: str
    item: str
    values: tuple[str, ...] = _FILES


def exempt(draft: Draft, survey: Survey, gate_package: str) -> None:
    """For one module that holds sources of ours. `gate_package` is empty where it has only markers."""
    if not survey.is_maven:
        _in_gradle(draft, survey, bool(gate_package))
        return
    _from_checkstyle(draft, survey)
    _extend(draft, survey, _List("maven-pmd-plugin", "excludes", "exclude"))
    _extend(draft, survey, _List("spotless-maven-plugin", "java/excludes", "exclude"))
    if gate_package:
        _from_error_prone(draft, survey)
        ignored = _List("modernizer-maven-plugin", "ignorePackages", "ignorePackage", (gate_package,))
        classes = ("**/DddArchitectureTest.class", "**/architecture/ddd/**")
        for each in (ignored, _List("forbiddenapis", "excludes", "exclude", classes)):
            _extend(draft, survey, each, for_gate=True)


def exempt_from_their_rules(draft: Draft, survey: Survey, markers_package: str, gate_package: str) -> None:
    """A module's own ArchUnit rules see our classes too. ArchUnit drops violations that match this file."""
    if not survey.has_archunit_rules:
        return
    places = [
        survey.within(f"src/{kind}/resources/archunit_ignore_patterns.txt") for kind in ("test", "main")
    ]
    name = next((place for place in places if draft.text(place)), places[0])
    text = draft.text(name)
    starts = (f"{markers_package}.", f"{gate_package}.ddd.", f"{gate_package}.DddArchitectureTest")
    added = "".join(f".*{re.escape(start)}.*\n" for start in starts)
    if added not in text.replace("\r", ""):
        gap = "\n" if text and not text.endswith("\n") else ""
        draft.apply(name, [Edit(len(text), f"{gap}# {_COMMENT}\n{added}")])


def _in_gradle(draft: Draft, survey: Survey, with_gate: bool) -> None:
    name = survey.jvm.build_file if survey.jvm.build_file.endswith((".gradle", ".kts")) else survey.build_file
    kotlin_dsl = name.endswith(".kts")
    blocks = [
        gradle.excluding(kind, kotlin_dsl)
        for kind in ("Checkstyle", "Pmd")
        if survey.declares(rf"\b{kind.lower()}\b")
    ]
    if survey.declares(r"(?s)[sS]potless.*\bjava\s*[{(]"):
        blocks.append(gradle.excluding_from_spotless(kotlin_dsl))
    _append(draft, name, blocks)
    if with_gate and survey.declares(r"\berrorprone\b"):
        _append(draft, name, [gradle.excluding_from_error_prone(_GATE_PATHS, kotlin_dsl)], for_gate=True)


def _append(draft: Draft, name: str, blocks: list[list[str]], for_gate: bool = False) -> None:
    script, kotlin_dsl = draft.text(name), name.endswith(".kts")
    if missing := [line for block in blocks if not gradle.has(script, block) for line in block]:
        lines = [f"// {_COMMENT}", *gradle.in_all(missing, () if for_gate else _FILES, kotlin_dsl)]
        draft.apply(name, gradle.appended(script, lines, kotlin_dsl), for_gate)


def _from_error_prone(draft: Draft, survey: Survey) -> None:
    """It heeds only one -XepExcludedPaths, so ours joins the team's where they have one."""
    flag = "-XepExcludedPaths:"
    for name in survey.pom_files:
        text = draft.text(name)
        joining = [Edit(found.end(), f"{_GATE_PATHS}|") for found in re.finditer(flag, text)]
        own = [Edit(found.end(), f" {flag}{_GATE_PATHS}") for found in re.finditer(_ERROR_PRONE, text)]
        if _GATE_PATHS not in text:
            draft.apply(name, joining + own, for_gate=True)


def _from_checkstyle(draft: Draft, survey: Survey) -> None:
    """Its list is one text. As a property, ours replaces no list that an outside parent configures."""
    chain = _chain(draft, survey)
    tables = {name: _settings(project, _CHECKSTYLE) for name, project in chain.items()}
    on_java = [table for each in tables.values() for table in each if _reads_java(table)]
    declared = any(_plugins(project, _CHECKSTYLE) for project in chain.values())
    with_defaults = declared and not any(tables.values())
    if not (on_java or with_defaults or _may_inherit_checkstyle(chain)):
        return
    for name, project in chain.items():
        lists = [each for table in tables[name] if table in on_java for each in table.all("excludes")]
        lists += project.all(f"properties/{_PROPERTY}")
        lacking = (each for each in lists if each.text and _FILES[-1] not in each.text)
        ends = [len(draft.text(name)[: each.content_end].rstrip()) for each in lacking]
        draft.apply(name, [Edit(end, "".join(f",{pattern}" for pattern in _FILES)) for end in ends])
    has_property = any(project.first(f"properties/{_PROPERTY}") for project in chain.values())
    if not has_property and not (on_java and all(table.value("excludes") for table in on_java)):
        name, top = next(iter(_chain(draft, survey).items()))
        lines = [f"<!-- {_COMMENT} -->", f"<{_PROPERTY}>{','.join(_FILES)}</{_PROPERTY}>"]
        draft.apply(name, [maven.insertion(draft.text(name), top, ["properties"], lines)])


def _reads_java(settings: pom.Element) -> bool:
    includes = settings.value("includes") or "*"
    return "nohttp" not in settings.value("configLocation") and bool(re.search(r"java|\*(,|$)", includes))


def _may_inherit_checkstyle(chain: dict[str, pom.Element]) -> bool:
    outside = next((project.value("parent/artifactId") for project in chain.values()), "")
    return bool(outside) and outside not in _PLAIN_PARENTS


def _extend(draft: Draft, survey: Survey, linter: _List, for_gate: bool = False) -> None:
    """Adds to each list that the team has, and starts one in the plugin's first declaration."""
    items = [f"<{linter.item}>{value}</{linter.item}>" for value in linter.values]
    *sections, last = linter.path.split("/")
    is_first = True
    for name, project in _chain(draft, survey).items():
        text, plugins = draft.text(name), _plugins(project, linter.plugin)
        if sections:  # starting one would switch on a format that the team does not check
            plugins = [each for each in plugins if any(at.first(sections[0]) for at in pom.settings(each))]
        lists = [each for table in _settings(project, linter.plugin) for each in table.all(linter.path)]
        lacking = [each for each in lists if all(item.text != linter.values[-1] for item in each.children)]
        edits = [maven.insertion(text, each, [], items) for each in lacking]
        if plugins and is_first and not any(each.first(f"configuration/{linter.path}") for each in plugins):
            home = max(plugins, key=lambda plugin: bool(plugin.first("configuration")))
            # Without the attribute it would replace a list that an outside parent has.
            path = ["configuration", *sections, f'{last} combine.children="append"']
            edits.append(maven.insertion(text, home, path, items))
        is_first &= not plugins
        draft.apply(name, edits, for_gate)


def _chain(draft: Draft, survey: Survey) -> dict[str, pom.Element]:
    """The module's POM and its parents as edited so far, the farthest first."""
    parsed = {name: pom.parse(draft.text(name)) for name in reversed(survey.pom_files)}
    return {name: project for name, project in parsed.items() if project}


def _plugins(project: pom.Element, name: str) -> list[pom.Element]:
    """Those of profiles too, which is where many builds keep their linters."""
    return [
        plugin for place in (project, *project.all("profiles/profile")) for plugin in pom.plugins(place, name)
    ]


def _settings(project: pom.Element, name: str) -> list[pom.Element]:
    return [table for plugin in _plugins(project, name) for table in pom.settings(plugin)]
