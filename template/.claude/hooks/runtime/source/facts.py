"""What a source file says, in the same terms for Java and Kotlin.

Names and types are text, as written; `runtime.model` resolves them. `at`, `start` and `end` count
characters from the start of the file.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Kind = Literal[
    "class", "record", "enum", "object", "interface", "annotation", "anonymous", "alias", "file", "package"
]
Visibility = Literal["public", "protected", "package", "private"]

# Where a name is used, and how its first argument starts: "" if a call has none, None if it is no call.
Use = tuple[int, str | None]
METHOD_REFERENCE = "::"  # stands for the arguments of `Instant::now`

PACKAGE_INFO = "package-info"
ANONYMOUS = "(anonymous)"  # the name of every anonymous class


class LombokDefaults(NamedTuple):
    """What `lombok.config` says for a file, as far as it changes facts."""

    fluent: bool = False
    prefixes: tuple[str, ...] = ()
    final: bool = False
    private: bool = False


NO_LOMBOK_CONFIG = LombokDefaults()


class Import(NamedTuple):
    name: str  # without the `.*` of a wildcard
    alias: str  # the name that it binds; "*" for a wildcard
    at: int


class Annotation(NamedTuple):
    name: str
    at: int
    arguments: str = ""  # the text between the parentheses
    target: str = ""  # Kotlin's use-site target; "param" by default on a constructor's property


class Write(NamedTuple):
    value: str
    in_constructor: bool


class Field(NamedTuple):
    name: str
    at: int
    start: int
    end: int
    type: str  # "" if it is inferred and not evident
    visibility: Visibility
    static: bool
    final: bool
    annotations: tuple[Annotation, ...] = ()
    writes: tuple[Write, ...] = ()  # complete only for collections and the fields of an @Embeddable


class Method(NamedTuple):
    name: str
    at: int
    start: int
    end: int
    type: str  # of the result; "" if it is inferred and not evident
    visibility: Visibility
    static: bool
    parameters: int
    annotations: tuple[Annotation, ...] = ()
    has_logic: bool = False  # a hand-written body that does more than return or assign a field
    returned: tuple[str, ...] = ()  # fields that it hands out as they are; complete only for collections
    property: str = ""  # the field or Kotlin property that it is the generated accessor of


class TypeDeclaration(NamedTuple):
    """A type. Kotlin's top-level code is one of kind "file", and a companion's members are static."""

    name: str  # with the types around it: `Outer.Inner`
    kind: Kind
    at: int
    start: int
    end: int
    abstract: bool = False
    local: bool = False
    annotations: tuple[Annotation, ...] = ()
    supertypes: tuple[str, ...] = ()  # of an alias, the type that it stands for
    fields: tuple[Field, ...] = ()
    methods: tuple[Method, ...] = ()
    constructors: tuple[Method, ...] = ()
    superclass: str = ""  # the one of its supertypes that is a class

    @property
    def members(self) -> list[Field | Method]:
        return [*self.fields, *self.methods, *self.constructors]


class Shadow(NamedTuple):
    """A type variable, or a variable named like a type, and the stretch in which it hides that type."""

    name: str
    start: int
    end: int


class Allowance(NamedTuple):
    """An `@AllowViolation` that has a reason, and the stretch that it covers."""

    rule: str
    reason: str
    on: str  # `Outer.Inner` or `Outer.Inner.member`
    at: int
    start: int
    end: int


class SourceFile(NamedTuple):
    path: str
    package: str
    imports: tuple[Import, ...]
    types: tuple[TypeDeclaration, ...]  # outer types before those inside them
    references: Mapping[str, Sequence[Use]]  # by dotted name: `Order`, `Instant.now`, `java.util.Date`
    shadows: tuple[Shadow, ...]
    allowances: tuple[Allowance, ...]
    generated: bool
    line_starts: Sequence[int]

    @property
    def is_kotlin(self) -> bool:
        return self.path.endswith(".kt")

    @property
    def declared(self) -> list[str]:
        """The qualified names of its top-level types."""
        return [self.qualify(each.name) for each in self.types if "." not in each.name and not each.local]

    def declares(self, name: str) -> bool:
        package, _, simple = name.rpartition(".")
        return package == self.package and any(each.name == simple and not each.local for each in self.types)

    def qualify(self, name: str) -> str:
        return f"{self.package}.{name}" if self.package else name

    def position(self, at: int) -> tuple[int, int]:
        """Line and column, both from 1."""
        line = bisect_right(self.line_starts, at)
        return line, at - self.line_starts[line - 1] + 1


def kotlin_file_class(path: str) -> str:
    """The compiler's name for the class of a file's top-level code, unless `@JvmName` gives another."""
    stem = re.sub(r"[^\w$]", "_", path.rpartition("/")[2].removesuffix(".kt"))
    return f"{'_' * stem[:1].isdigit()}{stem[:1].upper()}{stem[1:]}Kt"
