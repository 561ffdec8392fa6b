"""What happened to each issue, and the table that closes a run."""

from dataclasses import dataclass, field

from rich.console import Console
from rich.table import Table
from rich.text import Text

from runtime.report import counted

_WIDTH_OF_A_LOG = 200


@dataclass
class Row:
    number: int
    title: str = ""
    kind: str = ""
    results: list[str] = field(default_factory=list)
    cost_usd: float = 0
    awaits_fix: bool = False
    failed: bool = False


def show(rows: list[Row], total: int, last_words: str) -> None:
    table = Table("Issue", "Title", "Kind", "Result", "Cost", box=None, pad_edge=False)
    for row in rows:
        results = "; ".join([*row.results, *["fix left for a later run"] * row.awaits_fix])
        table.add_row(*map(Text, (f"#{row.number}", row.title, row.kind, results, f"${row.cost_usd:.2f}")))
    console = Console()
    console.width = console.width if console.is_terminal else _WIDTH_OF_A_LOG
    console.print("", table, "", sep="\n")
    summary = f"{counted(len(rows), 'issue')}, ${sum(row.cost_usd for row in rows):.2f}."
    if total > len(rows):
        summary += f" {total - len(rows):,} not reached: run the command again."
    print(summary, last_words)
