"""What the gate needs from a build, and the versions that installation adds."""

from typing import Literal, NamedTuple

Runner = Literal["jupiter", "junit4", "testng"]


class Library(NamedTuple):
    group: str
    name: str
    version: str = ""  # empty where the build manages it
    without_slf4j: bool = False

    def __str__(self) -> str:
        return ":".join(part for part in (self.group, self.name, self.version) if part)


ARCHUNIT = Library("com.tngtech.archunit", "archunit", "1.5.1")
TOMLJ = Library("org.tomlj", "tomlj", "2.2.0")
# JUnit 5 runs on Java 8 and on every Gradle and Surefire that knows the platform.
JUPITER = Library("org.junit.jupiter", "junit-jupiter", "5.14.5")
LAUNCHER = Library("org.junit.platform", "junit-platform-launcher")  # Gradle aligns it with Jupiter
JUNIT4 = Library("junit", "junit", "4.13.2")
SUREFIRE_VERSION = "3.5.4"


class Needs(NamedTuple):
    runner: Runner
    libraries: tuple[Library, ...]
    platform: bool = False  # nothing makes the build run the JUnit Platform yet
    repository: bool = False  # Gradle has nowhere to fetch libraries from
    java_level: bool = False  # Maven has never compiled Java here
    heap: bool = False  # the classes may not fit into what Gradle gives tests
