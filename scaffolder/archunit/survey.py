"""What a module's build and sources say about how it is tested and checked."""

import posixpath
import re
from collections import Counter
from functools import cached_property
from pathlib import Path

from runtime.files import read_text
from runtime.scope import walk
from scaffolder.archunit import pom
from scaffolder.detect import tree
from scaffolder.detect.result import JvmBuild, Module

GATE_PACKAGE = "architecture"

_SCRIPT_COMMENT = re.compile(r"(\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])*')|//[^\n]*|/\*.*?\*/", re.DOTALL)
_GATE_CODE = f"{GATE_PACKAGE}.ddd"
_CODE = (".java", ".kt", ".groovy")
_SAMPLE = 200  # files that are enough to show a module's habits


class Survey:
    def __init__(self, root: Path, jvm: JvmBuild, module: Module) -> None:
        self.root, self.jvm, self.module = root, jvm, module

    @property
    def is_maven(self) -> bool:
        return self.jvm.build_tool == "maven"

    @property
    def build_file(self) -> str:
        name = "build.gradle.kts" if self.jvm.dsl == "kotlin" else "build.gradle"
        return self.module.build_file or self.within(name)

    @property
    def builds(self) -> list["Survey"]:
        """Itself, and the other tool's build where Gradle and Maven both compile the module's tests."""
        names = ("build.gradle.kts", "build.gradle") if self.is_maven else ("pom.xml",)
        for name in map(self.within, names):
            if (self.root / name).is_file():
                module = self.module._replace(build_file=name)
                other = self.jvm._replace(
                    build_tool="gradle" if self.is_maven else "maven", build_file=name, modules=(module,)
                )
                return [self, Survey(self.root, other, module)]
        return [self]

    def within(self, name: str) -> str:
        return posixpath.join(self.module.folder, name)

    def read(self, name: str) -> str:
        return read_text(self.root / name) if (self.root / name).is_file() else ""

    def declares(self, pattern: str) -> bool:
        """Whether a build file that applies to the module has `pattern` outside its comments."""
        return re.search(pattern, self._build_text) is not None

    def tests_use(self, pattern: str) -> bool:
        return any(re.search(pattern, text) for text in self.tests)

    @cached_property
    def tests(self) -> list[str]:
        texts = self._sources(self._test_folders)
        return [text for text in texts if _GATE_CODE not in text]

    @cached_property
    def production(self) -> list[str]:
        return self._sources(list(self.module.source_folders))

    @property
    def production_files(self) -> int:
        """Of the whole build."""
        folders = (folder for module in self.jvm.modules for folder in module.source_folders)
        return sum(1 for folder in folders for _ in walk(self.root, folder))

    @cached_property
    def pom_files(self) -> dict[str, pom.Element]:
        """The module's POM and its parents within the build, nearest first."""
        files = {module.name: module.build_file for module in self.jvm.modules}
        found, name = {}, self.module.name
        while (file := files.pop(name, "")) and (project := pom.parse(self.read(file))):
            found[file] = project
            name = project.value("parent/artifactId")
        return found

    @property
    def poms(self) -> list[pom.Element]:
        return list(self.pom_files.values())

    @property
    def test_folder(self) -> str:
        """Where the build compiles Java tests from."""
        chosen = next(filter(None, (each.value("build/testSourceDirectory") for each in self.poms)), "")
        own = re.sub(r"^\$\{(project\.)?basedir}/", "", chosen)
        return posixpath.normpath(self.within(own or "src/test/java"))

    @property
    def licence_header(self) -> str:
        """The comment that most of the module's files start with."""
        openings = (re.match(r"\s*(/\*.*?\*/|(?://[^\n]*\n)*)", text, re.DOTALL) for text in self.production)
        counted = Counter(found[1].strip() for found in openings if found)
        return counted.most_common(1)[0][0] if counted else ""

    @property
    def has_namesake(self) -> bool:
        """Whether a test of the team's own lies where the gate's would."""
        names = (name for folder in self._test_folders for name in walk(self.root, folder))
        namesakes = (name for name in names if f"/{GATE_PACKAGE}/DddArchitectureTest." in name)
        return any(_GATE_CODE not in self.read(name) for name in namesakes)

    @property
    def has_archunit_rules(self) -> bool:
        """Of the team's own. They are few, so a sample of the tests would miss them."""
        names = (name for folder in self._test_folders for name in walk(self.root, folder))
        texts = (self.read(name) for name in names if name.endswith(_CODE))
        return any("com.tngtech.archunit" in text and _GATE_CODE not in text for text in texts)

    @property
    def _test_folders(self) -> list[str]:
        return [self.within("src/test"), self.test_folder]

    @cached_property
    def _build_text(self) -> str:
        above = [each for each in self.jvm.modules if tree.within(self.module.folder, each.folder)]
        names = [module.build_file for module in above]
        if self.is_maven:
            parents = {each.value("parent/artifactId") for each in self.poms}
            names += [module.build_file for module in self.jvm.modules if module.name in parents]
            return re.sub(r"<!--.*?-->", "", "\n".join(map(self.read, names)), flags=re.DOTALL)
        shared = ["settings.gradle", "settings.gradle.kts", "gradle", "buildSrc", "build-logic"]
        for place in shared:
            found = walk(self.root, posixpath.join(self.jvm.folder, place))
            names += [n for n in found if n.endswith((".gradle", ".kts", *_CODE)) and "/build/" not in n]
        return "\n".join(_SCRIPT_COMMENT.sub(r"\1", self.read(name)) for name in names)

    def _sources(self, folders: list[str]) -> list[str]:
        names = sorted({name for folder in folders for name in walk(self.root, folder)})
        code = [name for name in names if name.endswith(_CODE)]
        return [self.read(name) for name in code[:: len(code) // _SAMPLE + 1]]
