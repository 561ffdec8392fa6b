"""Works out what a project is from its files. Nothing of the project is run or changed."""

from pathlib import Path

from scaffolder.detect.result import Detection, JvmBuild


def detect(root: Path) -> Detection:
    name = root.resolve().name
    if (root / "pom.xml").is_file():
        return Detection("java", name, verify="mvn verify", jvm=JvmBuild("", "maven", "pom.xml"))
    for script, dsl in (("build.gradle", "groovy"), ("build.gradle.kts", "kotlin")):
        if (root / script).is_file():
            build = JvmBuild("", "gradle", script, "kotlin" if dsl == "kotlin" else "groovy")
            return Detection("java", name, verify="gradle check", jvm=build)
    return Detection("other", name, empty=all(path.name == ".git" for path in root.iterdir()))
