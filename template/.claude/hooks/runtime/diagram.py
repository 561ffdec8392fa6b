"""The project as a graph of layers and aggregates, and that graph as Mermaid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from runtime.findings import Finding
from runtime.layers import LAYERS, layer_of
from runtime.model.aggregates import REFERENCES_BY_ID, aggregate_of, held_types, roots_in
from runtime.model.types import Type
from runtime.model.unit import Unit
from runtime.report import counted
from runtime.source.facts import Field
from runtime.source.snippets import simple_name, type_names

# Mermaid refuses a chart of more than 500 arrows or 50,000 characters.
MOST_EDGES = 400
_MOST_IN_ROWS = 100
_ROW = 5
_NAMED_INTERNALS = 3
_TITLES = {"Unconnected": "Aggregates with no references"}

_LAYER_RULES = ("domain-depends-outward", "application-depends-on-infra")
_STYLES = (
    "classDef broken stroke:#d1242f,stroke-width:2px",
    "classDef sound stroke:#1a7f37,stroke-width:2px",
)


class Node(NamedTuple):
    lines: tuple[str, ...]
    is_layer: bool
    violations: int


class Edge(NamedTuple):
    source: str
    target: str
    label: str
    broken: bool = False
    by_id: bool = False


class Graph(NamedTuple):
    nodes: dict[str, Node]  # by layer, or by the root's qualified name
    edges: list[Edge]


def survey(units: Sequence[Unit], findings: Sequence[Finding]) -> Graph:
    by_path = {unit.file.path: unit for unit in units}
    found = [(by_path[each.path], each) for each in findings if each.path in by_path]
    nodes = _layers(units, found)
    edges = list(_layer_edges(units, found))
    members = _aggregates(units)
    counts = Counter(finding.owner for _, finding in found)
    for root, types in members.items():
        named, others = types[1:][:_NAMED_INTERNALS], types[1:][_NAMED_INTERNALS:]
        inside = ", ".join(each.name for each in named) + (f" and {len(others)} more" if others else "")
        lines = (root.name, f"with {inside}") if inside else (root.name,)
        nodes[root.qualified_name] = Node(lines, False, sum(counts[each.qualified_name] for each in types))
    edges += _references(members, found)
    edges += _trespasses(members, found)
    drawn = (edge for edge in edges if edge.source in nodes and edge.target in nodes)
    return Graph(nodes, list(dict.fromkeys(drawn)))


def mermaid(graph: Graph) -> str:
    ids = {key: f"n{number}" for number, key in enumerate(graph.nodes)}
    # Layers first, then violations, so that a cut keeps what matters most.
    edges = sorted(graph.edges, key=lambda edge: (not graph.nodes[edge.target].is_layer, not edge.broken))
    edges = edges[:MOST_EDGES]
    groups = _groups(graph, edges)
    lines = ["flowchart TB"]
    for title, keys in groups.items():
        boxes = (f"  {_box(ids[key], graph.nodes[key])}" for key in keys)
        lines += [f'subgraph {title} ["{_TITLES.get(title, title)}"]', "  direction LR", *boxes, "end"]
    for edge in edges:
        lines.append(
            f'{ids[edge.source]} {"-.->" if edge.by_id else "-->"}|"{edge.label}"| {ids[edge.target]}'
        )
    if broken := ",".join(str(number) for number, edge in enumerate(edges) if edge.broken):
        lines.append(f"linkStyle {broken} stroke:#d1242f,stroke-width:2px,color:#d1242f")
    # Invisible links stack the groups, and set the unconnected boxes in rows.
    alone = [ids[key] for key in groups.get("Unconnected", ())][:_MOST_IN_ROWS]
    chains = [list(groups), *(alone[first : first + _ROW] for first in range(0, len(alone), _ROW))]
    lines += [" ~~~ ".join(chain) for chain in chains if len(chain) > 1]
    return "\n  ".join([*lines, *_STYLES])


def _groups(graph: Graph, edges: list[Edge]) -> dict[str, list[str]]:
    connected = {key for edge in edges for key in (edge.source, edge.target)}
    groups: dict[str, list[str]] = {"Layers": [], "Aggregates": [], "Unconnected": []}
    for key, node in graph.nodes.items():
        groups["Layers" if node.is_layer else "Aggregates" if key in connected else "Unconnected"].append(key)
    return {title: keys for title, keys in groups.items() if keys}


def _box(id_: str, node: Node) -> str:
    name, *rest = node.lines
    lines = [f"<b>{name}</b>", *rest, *([counted(node.violations, "violation")] if node.violations else [])]
    return f'{id_}["{"<br/>".join(lines)}"]:::{"broken" if node.violations else "sound"}'


def _layers(units: Sequence[Unit], found: list[tuple[Unit, Finding]]) -> dict[str, Node]:
    files = Counter(unit.layer for unit in units)
    violations = Counter(unit.layer for unit, _ in found)
    return {
        layer: Node((layer, counted(files[layer], "file")), True, violations[layer])
        for layer in LAYERS
        if files[layer]
    }


def _layer_edges(units: Sequence[Unit], found: list[tuple[Unit, Finding]]) -> Iterator[Edge]:
    """Counts files. One with a violation counts for the red arrow only."""
    reported = {(unit, finding.subject) for unit, finding in found if finding.rule in _LAYER_RULES}
    files: Counter[tuple[str, str, bool]] = Counter()
    for unit in units:
        if unit.layer is None:
            continue
        others: dict[str, bool] = {}
        for target, _ in unit.dependencies:
            if target.type and (other := layer_of(target.package, unit.config)) and other != unit.layer:
                others[other] = others.get(other, False) or (unit, target.name) in reported
        files.update((unit.layer, other, broken) for other, broken in others.items())
    for (source, other_layer, broken), count in sorted(files.items()):
        yield Edge(source, other_layer, counted(count, "file"), broken)


def _aggregates(units: Sequence[Unit]) -> dict[Type, list[Type]]:
    """Each root with its types: itself, then its internal entities."""
    members = {root: [root] for unit in units for root in unit.types_with("aggregate_root")}
    for unit in units:
        for internal in unit.types_with("aggregate_internal"):
            package = aggregate_of(internal.package, unit.project)
            roots = [each for each in roots_in(package or "", unit.project) if each in members]
            holders = [
                each for each in roots if any(internal in held_types(each, f) for f in each.instance_fields)
            ]
            for root in (holders or roots)[:1]:
                members[root].append(internal)
    return members


def _references(members: dict[Type, list[Type]], found: list[tuple[Unit, Finding]]) -> Iterator[Edge]:
    reported = {(each.owner, each.subject) for _, each in found if each.rule == "aggregate-id-reference"}
    by_id = {
        f"{root.name}{suffix}".lower(): root for root in members for suffix in ("", "Id", "Ids", "Identifier")
    }
    for root, types in members.items():
        for owner, field in ((each, field) for each in types for field in each.instance_fields):
            held = [each for each in held_types(owner, field) if each in members]
            for other in held or _named_by(field, by_id):
                if other is not root:
                    broken = (owner.qualified_name, field.name) in reported
                    yield Edge(root.qualified_name, other.qualified_name, field.name, broken, by_id=not held)


def _named_by(field: Field, by_id: dict[str, Type]) -> list[Type]:
    """The root that a `CustomerId`, a `customerId` or an `Association<Customer, …>` points to."""
    names = [simple_name(name) for name in type_names(field.type)]
    if not REFERENCES_BY_ID.intersection(names):
        names = [name for name in (*names, field.name) if name.endswith(("Id", "Ids", "Identifier"))]
    return [by_id[name.lower()] for name in names if name.lower() in by_id][:1]


def _trespasses(members: dict[Type, list[Type]], found: list[tuple[Unit, Finding]]) -> Iterator[Edge]:
    """From one aggregate's package into the inside of another."""
    roots = {each.qualified_name: root for root, types in members.items() for each in types}
    by_package = {root.package: root for root in reversed(members)}
    for unit, finding in found:
        if finding.rule == "aggregate-boundary" and finding.subject in roots:
            source = roots.get(finding.owner) or by_package.get(
                aggregate_of(unit.file.package, unit.project) or ""
            )
            if source:
                label = f"uses {simple_name(finding.subject)}"
                yield Edge(source.qualified_name, roots[finding.subject].qualified_name, label, broken=True)
