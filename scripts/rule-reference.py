"""Prints docs/rules.md from the rules' docstrings: `python scripts/rule-reference.py > docs/rules.md`."""

import sys
import textwrap
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "template/.claude/hooks"))

from runtime import catalogue, rulebook
from runtime.config import Config

INTRODUCTION = """\
<!-- Made by scripts/rule-reference.py from the rules' docstrings. Edit those, not this page. -->

# Rules

The DDD rules apply to Java and Kotlin. `harness explain RULE` prints a rule's entry from this page, and
`harness check` runs them all. A `block` finding sends the agent back, and a `warn` finding is only shown to
it.

| Rule | Default | What it asks for |
|---|---|---|
{table}

## How code is read

**Scope.** Only production sources are checked. Tests, build output and generated code are not: types with
the JDK's or Jakarta's `@Generated`, QueryDSL's `Q*` classes and JPA metamodels.

**Layers** come from the `package` declaration, never from the path, and segments of the base package do not
count. An infrastructure segment anywhere wins, then a presentation one, then the innermost of domain and
application. Package patterns in the config win over segments. Only the project's own types have a layer.

| Layer | Default segments |
|---|---|
{layers}

`interfaces` is not presentation when it lies under domain or application.

**Names are resolved** as the compiler does: through single, wildcard, static and aliased imports,
typealiases, the same package, nested and inherited types, and other modules. So the project's own `Random`
or `@Service` is not the JDK's or Spring's. Comments and strings are not code. Java EE's `javax.*` equals
`jakarta.*`. Of two types with one name in two modules, the one nearer to the file is meant.

**Markers** are `@AggregateRoot`, `@AggregateInternal`, `@ValueObject`, `@DomainEvent`, `@DomainService` and
`@Subdomain`. They are recognised by simple name and are not inherited. jMolecules' annotations count too,
and its interfaces count for every type that implements them. Its `Entity` is an internal entity.

**Lombok** counts as the code that it generates, with the accessor style and the field defaults of each
`lombok.config` above the file. In **Kotlin**, a `val` is final, a `var` has a setter, a companion's members
are static, and `internal` is not public.

**What is not seen:** a type that is reached only by inference (`var`, a chained call), and what a
`lombok.config` imports from an archive. Where the parser does not know some syntax, the rest of the file is
still checked. If a file imports several libraries by wildcard and a name could be from any, the finding names
the package (`com.vendor.*`).

## One exception

```java
@AllowViolation(rule = "domain-clock", reason = "Only stamps the audit log.")
void touch() {{ changedAt = Instant.now(); }}
```

It goes on a type, a method, a constructor, a field or a Kotlin property, and covers all inside it. Repeat
it for several rules. With a blank reason it does not count.

## The map

`harness map [PACKAGE]` prints a Mermaid flowchart of the layers and the aggregates. Between aggregates, a
dotted arrow is a reference by id and a solid one holds the object. Red marks violations, old debt included.
At most 400 arrows are drawn, violations first.
"""


def section(rule: str) -> str:
    text = rulebook.describe(rule)
    prose = (text.summary, f"**Why:** {text.why}", *text.details)
    blocks = (
        ("With this config", "toml", text.config),
        ("Bad", "java", text.bad),
        ("Good", "java", text.good),
    )
    return "\n\n".join(
        [
            f"## {rule}",
            *(textwrap.fill(each, 110, break_on_hyphens=False) for each in prose),
            *(f"{title}:\n\n```{language}\n{code}\n```" for title, language, code in blocks if code),
        ]
    )


def page() -> str:
    config, rules = Config(), catalogue.rule_ids()
    rows = (
        f"| [`{id_}`](#{id_}) | {rulebook.severity(id_, config)} | {rulebook.describe(id_).summary} |"
        for id_ in rules
    )
    layers = (
        f"| {layer} | `{'` `'.join(getattr(config.layers, layer).segments)}` |"
        for layer in ("domain", "application", "infrastructure", "presentation")
    )
    return "\n".join(
        [
            INTRODUCTION.format(table="\n".join(rows), layers="\n".join(layers)),
            "\n\n".join(map(section, rules)),
        ]
    )


print(page())
