"""Reads Java and Kotlin into language-neutral facts. Only `parse` loads the parser."""

from runtime.source.facts import NO_LOMBOK_CONFIG, LombokDefaults, SourceFile


def parse(path: str, text: str, lombok: LombokDefaults = NO_LOMBOK_CONFIG) -> SourceFile:
    """The facts of whatever parses. They depend on nothing but the arguments."""
    if path.endswith(".kt"):
        from runtime.source import kotlin

        return kotlin.read(path, text)
    from runtime.source import java

    return java.read(path, text, lombok)
