"""Draw the layers, the aggregates and their references as a Mermaid flowchart.

Red marks a rule violation, old debt included. Paste the output into a ```mermaid block in Markdown.
"""

import argparse
import gc
import sys

from runtime import diagram
from runtime.checking.project import ProjectCheck
from runtime.errors import HarnessError
from runtime.layers import is_under
from runtime.model.project import Project
from runtime.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "package", nargs="?", default="", metavar="PACKAGE", help="draw only this package and below"
    )


def run(arguments: argparse.Namespace, workspace: Workspace) -> int:
    check = ProjectCheck(workspace)
    findings = check.run().findings
    # Every file's facts are held to the end, and the collector would walk them again and again.
    gc.disable()
    project = Project(check.index, workspace.config)
    units = [
        project.unit(each)
        for each in check.index.hold_all()
        if not each.generated and is_under(each.package, arguments.package)
    ]
    graph = diagram.survey(units, findings)
    if not graph.nodes:
        where = f" under {arguments.package}" if arguments.package else ""
        raise HarnessError(f"nothing to draw: found no Java or Kotlin type with a layer or a marker{where}.")
    print(diagram.mermaid(graph))
    if len(graph.edges) > diagram.MOST_EDGES:
        print(
            f"Drew {diagram.MOST_EDGES} of {len(graph.edges)} arrows. Name a PACKAGE to see all of it.",
            file=sys.stderr,
        )
    return 0
