import re
import shutil

from runtime import diagram
from tests.support import CASES


def arrows(chart):
    """Each arrow as (from, kind, label, to), and whether it is red."""
    names = dict(re.findall(r'(n\d+)\["<b>(\w+)', chart))
    red = re.search(r"linkStyle ([\d,]+)", chart)[1].split(",")
    links = re.findall(r'(\w+) (-->|-\.->|~~~)(?:\|"(.*)"\|)? (\w+)', chart)
    return {
        (names.get(source), kind, label, names.get(target)): str(number) in red
        for number, (source, kind, label, target) in enumerate(links)
    }


def test_map_draws_layers_aggregates_and_violations(project):
    shutil.copytree(CASES / "rules/src", project / "src")
    project.add_hooks(type="java", base_package="com.acme.shop")

    chart = project.harness("map").stdout

    drawn = arrows(chart)
    assert drawn["Review", "-->", "author", "Customer"] is True
    assert drawn["Order", "-.->", "customerId", "Customer"] is False
    assert drawn["Invoice", "-->", "uses OrderLine", "Order"] is True
    assert drawn["domain", "-->", "1 file", "infrastructure"] is True
    assert drawn["infrastructure", "-->", "2 files", "domain"] is False
    assert '<b>Order</b><br/>with OrderLine"]:::sound' in chart
    assert '<b>Cart</b><br/>1 violation"]:::broken' in chart

    narrowed = project.harness("map", "com.acme.shop.order").stdout
    assert "<b>Order</b>" in narrowed
    assert "<b>Cart</b>" not in narrowed
    empty = project.harness("map", "com.acme.shop.tools")
    assert empty.returncode == 2
    assert "nothing to draw" in empty.stderr


def test_a_chart_too_large_for_mermaid_keeps_its_violations():
    nodes = {name: diagram.Node((name,), False, 0) for name in "AB"}
    edges = [diagram.Edge("A", "B", f"f{number}", broken=number == 599) for number in range(600)]
    drawn = arrows(diagram.mermaid(diagram.Graph(nodes, edges)))
    assert len(drawn) == diagram.MOST_EDGES
    assert [arrow for arrow, red in drawn.items() if red] == [("A", "-->", "f599", "B")]
